package org.veilcard.calibration;

import javacard.framework.CardRuntimeException;
import javacard.security.CryptoException;
import javacard.security.KeyBuilder;
import javacard.security.RSAPrivateKey;
import javacard.security.RSAPublicKey;
import javacardx.crypto.Cipher;

/**
 * Raw RSA and its keys. Each key is built when it is first needed, so that a size which the chip
 * lacks costs only its own rows.
 */
final class RsaLoops {
  private static final byte PUBLIC_POWER = 0x20;
  private static final byte PRIVATE_POWER = 0x21;
  private static final byte SET_MODULUS = 0x22;
  private static final byte SET_EXPONENT = 0x23;

  private static final byte[] THREE = {3};

  /** Sizes go up in steps of this many bytes, to 256. */
  private static final short STEP = 32;

  /** Veilcard keeps private keys of these multiples of bytes in RAM, where the chip lets it. */
  private static final short TRANSIENT_STEP = 128;

  private final byte[] modulus;
  private final byte[] input;
  private final RSAPublicKey[] publicKeys = new RSAPublicKey[9];
  private final RSAPrivateKey[] privateKeys = new RSAPrivateKey[9];
  private final Cipher cipher = Cipher.getInstance(Cipher.ALG_RSA_NOPAD, false);

  RsaLoops(byte[] modulus, byte[] input) {
    this.modulus = modulus;
    this.input = input;
  }

  /** Returns false if there is no such operation. */
  boolean repeat(byte operation, short size, short count, byte[] out) {
    switch (operation) {
      case PUBLIC_POWER:
        usePublicKey(size, THREE, (short) THREE.length);
        break;
      case PRIVATE_POWER:
        usePrivateKey(size);
        break;
      case SET_MODULUS:
      case SET_EXPONENT:
        setKey(operation, size, count);
        return true;
      default:
        return false;
    }
    for (; count > 0; count--) {
      cipher.doFinal(input, (short) 0, size, out, (short) 0);
    }
    return true;
  }

  private void setKey(byte operation, short size, short count) {
    RSAPrivateKey key = privateKey(size);
    for (; count > 0; count--) {
      if (operation == SET_MODULUS) {
        key.setModulus(modulus, (short) (count & 1), size);
      } else {
        key.setExponent(input, (short) (count & 1), size);
      }
    }
  }

  /** A chip that refuses raw private keys computes Veilcard's long powers with a public one. */
  private void usePrivateKey(short size) {
    try {
      RSAPrivateKey key = privateKey(size);
      key.setModulus(modulus, (short) 0, size);
      key.setExponent(input, (short) 0, size);
      cipher.init(key, Cipher.MODE_DECRYPT);
    } catch (CryptoException refused) {
      usePublicKey(size, input, size);
    }
  }

  private void usePublicKey(short size, byte[] exponent, short length) {
    short slot = (short) (size / STEP);
    if (publicKeys[slot] == null) {
      publicKeys[slot] =
          (RSAPublicKey) KeyBuilder.buildKey(KeyBuilder.TYPE_RSA_PUBLIC, bits(size), false);
    }
    RSAPublicKey key = publicKeys[slot];
    key.setModulus(modulus, (short) 0, size);
    key.setExponent(exponent, (short) 0, length);
    cipher.init(key, Cipher.MODE_ENCRYPT);
  }

  private RSAPrivateKey privateKey(short size) {
    short slot = (short) (size / STEP);
    if (privateKeys[slot] == null && size % TRANSIENT_STEP == 0) {
      privateKeys[slot] = keyInRam(size);
    }
    if (privateKeys[slot] == null) {
      privateKeys[slot] = buildPrivateKey(KeyBuilder.TYPE_RSA_PRIVATE, size);
    }
    return privateKeys[slot];
  }

  /** Null if the chip has no such keys, or no room for this one. */
  @SuppressWarnings("NullAway") // Java Card has no annotations to say so.
  private static RSAPrivateKey keyInRam(short size) {
    try {
      return buildPrivateKey(KeyBuilder.TYPE_RSA_PRIVATE_TRANSIENT_DESELECT, size);
    } catch (CardRuntimeException lacking) {
      return null;
    }
  }

  private static RSAPrivateKey buildPrivateKey(byte type, short size) {
    return (RSAPrivateKey) KeyBuilder.buildKey(type, bits(size), false);
  }

  private static short bits(short size) {
    return (short) (size * 8);
  }
}
