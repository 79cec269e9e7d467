package org.veilcard.applet;

import javacard.security.AESKey;
import javacard.security.KeyBuilder;
import javacardx.crypto.Cipher;

/**
 * A gate key, with the engines of its quick channel: the MAC under the key itself, and the cipher
 * under CMAC(key, 03). Setting up both for each tap would take 25 ms.
 */
final class GateKey extends StoredMac {
  private static final byte CIPHER_LABEL = 3;

  /** Ready once {@link #get} has been called. */
  final Cipher encryptor = Cipher.getInstance(Cipher.ALG_AES_BLOCK_128_CBC_NOPAD, false);

  private final AESKey encryptionKey =
      (AESKey) KeyBuilder.buildKey(KeyBuilder.TYPE_AES, KeyBuilder.LENGTH_AES_128, false);
  private final byte[] scratch;

  GateKey(byte[] storedKey, byte[] scratch) {
    super(storedKey);
    this.scratch = scratch;
  }

  @Override
  void load() {
    super.load();
    scratch[0] = CIPHER_LABEL;
    mac.sign(scratch, (short) 0, (short) 1, scratch, (short) 0);
    encryptionKey.setKey(scratch, (short) 0);
    encryptor.init(encryptionKey, Cipher.MODE_ENCRYPT);
  }
}
