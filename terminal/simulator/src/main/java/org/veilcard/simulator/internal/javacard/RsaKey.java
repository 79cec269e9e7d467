package org.veilcard.simulator.internal.javacard;

import javacard.framework.JCSystem;
import javacard.security.CryptoException;
import javacard.security.KeyBuilder;
import javacard.security.RSAPrivateKey;
import javacard.security.RSAPublicKey;

/** An RSA key without CRT parts. Its modulus has exactly the size that it was built with. */
abstract class RsaKey extends StoredKey {
  static final int MODULUS = 0;
  static final int EXPONENT = 1;

  static final class Public extends RsaKey implements RSAPublicKey {
    Public(short bits) {
      super(KeyBuilder.TYPE_RSA_PUBLIC, bits, JCSystem.NOT_A_TRANSIENT_OBJECT, bits / Byte.SIZE);
    }
  }

  static final class Private extends RsaKey implements RSAPrivateKey {
    Private(byte type, short bits, byte clearedOn) {
      super(type, bits, clearedOn, bits / Byte.SIZE);
    }
  }

  private RsaKey(byte type, short bits, byte clearedOn, int width) {
    super(type, bits, clearedOn, 2 * width, width, width);
  }

  public final void setModulus(byte[] array, short offset, short length) {
    CryptoApi.require(length == width(), CryptoException.ILLEGAL_VALUE);
    set(MODULUS, "rsa_set_modulus_" + setterRow(), array, offset, length);
  }

  public final void setExponent(byte[] array, short offset, short length) {
    set(EXPONENT, "rsa_set_exponent_" + setterRow(), array, offset, length);
  }

  public final short getModulus(byte[] array, short offset) {
    return get(MODULUS, array, offset);
  }

  public final short getExponent(byte[] array, short offset) {
    return get(EXPONENT, array, offset);
  }

  final int width() {
    return getSize() / Byte.SIZE;
  }

  private int setterRow() {
    return getSize() == 512 || getSize() == 1024 ? getSize() : 2048;
  }
}
