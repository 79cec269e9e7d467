package org.veilcard.simulator.internal.javacard;

import javacard.security.AESKey;
import org.bouncycastle.crypto.params.KeyParameter;

/** An AES key. */
final class AesKey extends StoredKey implements AESKey {
  private static final int VALUE = 0;

  AesKey(byte type, short bits, byte clearedOn) {
    super(type, bits, clearedOn, bits / Byte.SIZE, bits / Byte.SIZE);
  }

  @Override
  public void setKey(byte[] array, short offset) {
    set(VALUE, "aes_set_key", array, offset, getSize() / Byte.SIZE);
  }

  @Override
  public byte getKey(byte[] array, short offset) {
    return (byte) get(VALUE, array, offset);
  }

  KeyParameter parameter() {
    return new KeyParameter(part(VALUE));
  }
}
