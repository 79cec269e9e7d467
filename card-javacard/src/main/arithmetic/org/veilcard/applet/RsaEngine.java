package org.veilcard.applet;

import javacard.framework.Util;
import javacard.security.CryptoException;
import javacard.security.KeyBuilder;
import javacard.security.RSAPrivateKey;
import javacard.security.RSAPublicKey;
import javacardx.crypto.Cipher;

/** Raw RSA at one length, as exponentiation. The modulus is odd and has its top bit set. */
final class RsaEngine {
  private final short length;
  private final Cipher cipher = Cipher.getInstance(Cipher.ALG_RSA_NOPAD, false);

  RsaEngine(short length) {
    this.length = length;
  }

  RSAPublicKey newPublicKey() {
    return (RSAPublicKey) KeyBuilder.buildKey(KeyBuilder.TYPE_RSA_PUBLIC, bits(), false);
  }

  /** One key in RAM where the chip has such keys and room for one, or else some persistent keys. */
  RSAPrivateKey[] newPrivateKeys(Ram ram, short persistentCount) {
    // A transient key holds modulus and exponent, and a small header.
    if (ram.canSpare((short) (2 * length + 16))) {
      try {
        return new RSAPrivateKey[] {newPrivateKey(KeyBuilder.TYPE_RSA_PRIVATE_TRANSIENT_DESELECT)};
      } catch (CryptoException unsupported) {
        // Persistent keys do the same work, at the price of writes.
      }
    }
    RSAPrivateKey[] keys = new RSAPrivateKey[persistentCount];
    for (short i = 0; i < persistentCount; i++) {
      keys[i] = newPrivateKey(KeyBuilder.TYPE_RSA_PRIVATE);
    }
    return keys;
  }

  RSAPrivateKey newPrivateKey(byte type) {
    return (RSAPrivateKey) KeyBuilder.buildKey(type, bits(), false);
  }

  /** Must follow every change to the key. */
  void use(RSAPrivateKey key) {
    cipher.init(key, Cipher.MODE_DECRYPT);
  }

  /** Must follow every change to the key. */
  void use(RSAPublicKey key) {
    cipher.init(key, Cipher.MODE_ENCRYPT);
  }

  /** result = base^exponent, at full length from index 0. The base is below the modulus. */
  void run(byte[] base, short offset, byte[] result) {
    short produced = cipher.doFinal(base, offset, length, result, (short) 0);
    if (produced != length) {
      // This chip drops leading zeros.
      short zeros = (short) (length - produced);
      Util.arrayCopyNonAtomic(result, (short) 0, result, zeros, produced);
      Bytes.clear(result, (short) 0, zeros);
    }
  }

  private short bits() {
    return (short) (length * 8);
  }
}
