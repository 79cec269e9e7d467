package org.veilcard.applet;

import javacard.framework.Util;
import javacard.security.KeyBuilder;
import javacard.security.RSAPrivateKey;
import javacard.security.RSAPublicKey;
import javacardx.crypto.Cipher;

/** Raw RSA at one length, as exponentiation. The modulus is odd and has its top bit set. */
final class RsaEngine {
  static final byte[] THREE = {3};

  /** Must be initialised again after every change to its key. */
  final Cipher cipher = Cipher.getInstance(Cipher.ALG_RSA_NOPAD, false);

  private final short length;

  RsaEngine(short length) {
    this.length = length;
  }

  RSAPublicKey newPublicKey() {
    return (RSAPublicKey) KeyBuilder.buildKey(KeyBuilder.TYPE_RSA_PUBLIC, bits(), false);
  }

  RSAPrivateKey newPrivateKey(byte type) {
    return (RSAPrivateKey) KeyBuilder.buildKey(type, bits(), false);
  }

  /** Gives a public key its modulus and a short exponent, and this engine that key. */
  void load(RSAPublicKey key, byte[] modulus, byte[] exponent) {
    key.setModulus(modulus, (short) 0, length);
    key.setExponent(exponent, (short) 0, (short) exponent.length);
    cipher.init(key, Cipher.MODE_ENCRYPT);
  }

  /** result = base^exponent, at full length from index 0. The base is below the modulus. */
  void run(byte[] base, short offset, byte[] result) {
    short produced = cipher.doFinal(base, offset, length, result, (short) 0);
    if (produced != length) {
      // This chip drops leading zeros.
      short zeros = (short) (length - produced);
      Util.arrayCopyNonAtomic(result, (short) 0, result, zeros, produced);
      Util.arrayFillNonAtomic(result, (short) 0, zeros, (byte) 0);
    }
  }

  private short bits() {
    return (short) (length * 8);
  }
}
