package org.veilcard.applet;

import javacard.security.AESKey;
import javacard.security.KeyBuilder;
import javacard.security.Signature;

/** AES-CMAC under a stored key, kept initialised so that a tap does not pay for setting the key. */
class StoredMac {
  private final byte[] storedKey;
  private final AESKey key =
      (AESKey) KeyBuilder.buildKey(KeyBuilder.TYPE_AES, KeyBuilder.LENGTH_AES_128, false);

  /** Ready once {@link #get} has been called. */
  final Signature mac = Signature.getInstance(Signature.ALG_AES_CMAC_128, false);

  private boolean current;

  StoredMac(byte[] storedKey) {
    this.storedKey = storedKey;
  }

  /**
   * Must come before the stored key changes, so that a power cut cannot leave the old one in use.
   */
  void invalidate() {
    current = false;
  }

  Signature get() {
    if (!current) {
      load();
      current = true;
    }
    return mac;
  }

  void load() {
    key.setKey(storedKey, (short) 0);
    mac.init(key, Signature.MODE_SIGN);
  }
}
