package org.veilcard.calibration;

import javacard.security.ECPrivateKey;
import javacard.security.KeyAgreement;
import javacard.security.KeyBuilder;
import javacard.security.Signature;

/**
 * Key agreement as arithmetic on a prime curve, and ECDSA, with a persistent key as Veilcard has.
 */
@SuppressWarnings("NullAway.Init") // Engines are built on first use, as a chip may lack one.
final class CurveLoops {
  private static final byte SET_SCALAR = 0x30;
  private static final byte SET_POINT = 0x31;
  private static final byte SET_SCALAR_AND_INIT = 0x32;
  private static final byte MULTIPLY = 0x33;
  private static final byte MULTIPLY_AND_ADD = 0x34;
  private static final byte SET_SCALAR_AND_INIT_SIGNER = 0x35;
  private static final byte SIGN = 0x36;

  // KeyAgreement's algorithms, which the API names only from 3.0.5 on.
  private static final byte PACE_GM = 5;
  private static final byte PLAIN_XY = 6;

  private static final short SCALAR_BYTES = 32;

  /** Fields go up in steps of this many bytes, to 48. */
  private static final short STEP = 16;

  /** p ‖ a ‖ b ‖ order, each as wide as the field, then the generator and another point. */
  private final byte[] curve;

  private final byte[] input;
  private final ECPrivateKey[] keys = new ECPrivateKey[4];
  private KeyAgreement multiplier;
  private KeyAgreement mapper;
  private Signature signer;

  CurveLoops(byte[] curve, byte[] input) {
    this.curve = curve;
    this.input = input;
  }

  /** Returns false if there is no such operation. */
  boolean repeat(byte operation, short size, short count, byte[] out) {
    short pointBytes = (short) (1 + 2 * size);
    short generator = (short) (4 * size);
    short other = (short) (generator + pointBytes);
    ECPrivateKey key = key(size);
    key.setFieldFP(curve, (short) 0, size);
    key.setA(curve, size, size);
    key.setB(curve, (short) (2 * size), size);
    // The order of each curve that Veilcard uses is as wide as a scalar.
    key.setR(curve, (short) (generator - SCALAR_BYTES), SCALAR_BYTES);
    key.setG(curve, generator, pointBytes);
    key.setK((short) 1);
    // With a small second byte too, the scalars at both offsets lie below the order.
    input[1] = 2;
    key.setS(input, (short) 0, SCALAR_BYTES);
    if (operation == SET_SCALAR_AND_INIT_SIGNER || operation == SIGN) {
      sign(operation, key, count, out);
      return true;
    }
    KeyAgreement agreement = agreement(operation);
    agreement.init(key);
    switch (operation) {
      case SET_SCALAR:
        for (; count > 0; count--) {
          key.setS(input, (short) (count & 1), SCALAR_BYTES);
        }
        return true;
      case SET_POINT:
        for (; count > 0; count--) {
          key.setG(curve, (count & 1) == 0 ? other : generator, pointBytes);
        }
        return true;
      case SET_SCALAR_AND_INIT:
        for (; count > 0; count--) {
          key.setS(input, (short) (count & 1), SCALAR_BYTES);
          agreement.init(key);
        }
        return true;
      case MULTIPLY:
      case MULTIPLY_AND_ADD:
        for (; count > 0; count--) {
          agreement.generateSecret(curve, other, pointBytes, out, (short) 0);
        }
        return true;
      default:
        return false;
    }
  }

  private void sign(byte operation, ECPrivateKey key, short count, byte[] out) {
    if (signer == null) {
      signer = Signature.getInstance(Signature.ALG_ECDSA_SHA_256, false);
    }
    signer.init(key, Signature.MODE_SIGN);
    for (; count > 0; count--) {
      if (operation == SIGN) {
        signer.sign(input, (short) 0, SCALAR_BYTES, out, (short) 0);
      } else {
        key.setS(input, (short) (count & 1), SCALAR_BYTES);
        signer.init(key, Signature.MODE_SIGN);
      }
    }
  }

  private ECPrivateKey key(short size) {
    short slot = (short) (size / STEP);
    if (keys[slot] == null) {
      keys[slot] =
          (ECPrivateKey)
              KeyBuilder.buildKey(KeyBuilder.TYPE_EC_FP_PRIVATE, (short) (size * 8), false);
    }
    return keys[slot];
  }

  private KeyAgreement agreement(byte operation) {
    if (operation == MULTIPLY_AND_ADD) {
      if (mapper == null) {
        mapper = KeyAgreement.getInstance(PACE_GM, false);
      }
      return mapper;
    }
    if (multiplier == null) {
      multiplier = KeyAgreement.getInstance(PLAIN_XY, false);
    }
    return multiplier;
  }
}
