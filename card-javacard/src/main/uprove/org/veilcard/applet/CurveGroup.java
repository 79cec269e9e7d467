package org.veilcard.applet;

import javacard.framework.Util;
import javacard.security.CryptoException;
import javacard.security.ECPrivateKey;
import javacard.security.KeyAgreement;
import javacard.security.KeyBuilder;

/**
 * P-256 on the chip's key agreement. Plain Diffie-Hellman gives s·Q, and the generic mapping of
 * PACE gives s·G + Q, for any point that is set as the key's G. An element is x ‖ y.
 *
 * <p>The chip takes points with a leading 04. The product grows in b, and its next base goes to c.
 */
final class CurveGroup extends Group {
  private static final byte UNCOMPRESSED = 0x04;
  static final short COORDINATE_LENGTH = 32;
  private static final short POINT_LENGTH = 1 + 2 * COORDINATE_LENGTH;

  /**
   * RAM has no room for a transient key, so persistent ones take turns. A token with three hidden
   * attributes sets 17 scalars in its life, and four a day for ten years set each key 62,000 times.
   */
  private static final short KEYS = 4;

  /** Among the engines, those for s·G + Q follow those for s·Q. */
  private static final short MAPPERS = KEYS;

  private final ECPrivateKey[] keys = new ECPrivateKey[KEYS];
  private final short[] turn = Ram.shorts((short) 1);

  /** Each key has its own two engines, as a chip may write to one whenever it is initialised. */
  private final KeyAgreement[] engines = new KeyAgreement[2 * KEYS];

  CurveGroup(Parts parts) {
    super(
        parts,
        P256.G,
        Persistent.POWERED_CURVE_RESPONSES,
        new Scalars(parts, P256.Q, CurveConstants.DERIVED));

    try {
      for (short i = 0; i < KEYS; i++) {
        engines[i] = KeyAgreement.getInstance(KeyAgreement.ALG_EC_SVDP_DH_PLAIN_XY, false);
        engines[(short) (MAPPERS + i)] =
            KeyAgreement.getInstance(KeyAgreement.ALG_EC_PACE_GM, false);
        keys[i] =
            (ECPrivateKey)
                KeyBuilder.buildKey(
                    KeyBuilder.TYPE_EC_FP_PRIVATE, KeyBuilder.LENGTH_EC_FP_256, false);
      }
    } catch (CryptoException unsupported) {
      // A chip without curves fails the self-test, and still serves the other schemes.
    }
  }

  /**
   * With h = g^(q-1), checks that h·h^(q-2) = g, and that the chip refuses a point off the curve.
   */
  @Override
  boolean selfTest(boolean choose) {
    if (keys[KEYS - 1] == null) {
      return false;
    }
    byte[] message = this.message;
    short exponent = Ram.COMMAND;
    short last = (short) (exponent + Scalars.LENGTH - 1);
    Util.arrayCopyNonAtomic(scalars.q, (short) 0, message, exponent, Scalars.LENGTH);
    message[last]--;
    Util.arrayCopyNonAtomic(generator, (short) 0, a, (short) 0, length);
    raise(exponent);
    Util.arrayCopyNonAtomic(a, (short) 0, message, Ram.PARKING, length);
    message[last]--;
    beginWith(message, Ram.PARKING);
    includePower(message, Ram.PARKING, exponent);
    finish(Pool.NONE);
    if (Bytes.differences(a, generator, length) != 0 || !isElement(message, Ram.PARKING)) {
      return false;
    }
    message[(short) (Ram.PARKING + length - 1)] ^= 1;
    return !isElement(message, Ram.PARKING);
  }

  @Override
  short tablePages(short factors) {
    return 0;
  }

  @Override
  void writeTable(short table, short factors) {}

  @Override
  void select(short table) {}

  /** The chip checks the curve's equation, as the self-test has seen. The cofactor is 1. */
  @Override
  boolean isElement(byte[] element, short offset) {
    if (!isCoordinate(element, offset)
        || !isCoordinate(element, (short) (offset + COORDINATE_LENGTH))) {
      return false;
    }
    ECPrivateKey key = nextKey();
    key.setS(scalars.derived, Scalars.SAMPLE, Scalars.LENGTH);
    KeyAgreement multiplier = engines[turn[0]];
    multiplier.init(key);
    try {
      encode(element, offset, c);
      return multiplier.generateSecret(c, (short) 0, POINT_LENGTH, b, (short) 0) == POINT_LENGTH;
    } catch (RuntimeException offCurve) {
      // A chip throws CryptoException; jCardSim lets its library's own exception through.
      return false;
    }
  }

  static boolean isCoordinate(byte[] number, short offset) {
    return Bytes.isLess(number, offset, P256.P, (short) 0, COORDINATE_LENGTH);
  }

  @Override
  void absorb(TokenHash hash) {
    hash.addOctets(encode(a, (short) 0, c), (short) 0, POINT_LENGTH);
  }

  @Override
  void raise(short exponent) {
    begin();
    includePower(a, (short) 0, exponent);
    finish(Pool.NONE);
  }

  @Override
  void begin() {
    b[0] = 0;
  }

  @Override
  void beginWith(byte[] element, short offset) {
    encode(element, offset, b);
  }

  @Override
  void includePower(byte[] base, short offset, short exponent) {
    ECPrivateKey key = nextKey();
    short which = turn[0];
    byte[] point = encode(base, offset, c);
    if (b[0] == UNCOMPRESSED) {
      key.setG(point, (short) 0, POINT_LENGTH);
      Util.arrayCopyNonAtomic(b, (short) 0, point, (short) 0, POINT_LENGTH);
      which += MAPPERS;
    }
    KeyAgreement engine = engines[which];
    key.setS(message, exponent, Scalars.LENGTH);
    engine.init(key);
    short produced = engine.generateSecret(point, (short) 0, POINT_LENGTH, b, (short) 0);
    Status.requireEqual(produced, POINT_LENGTH, Status.CHIP_FAILED);
  }

  @Override
  void includeKnownPower(byte[] base, short offset, short exponent) {
    if (Bytes.leadingZeros(message, exponent, Scalars.LENGTH) != Scalars.LENGTH) {
      includePower(base, offset, exponent);
    }
  }

  @Override
  void finish(short table) {
    Util.arrayCopyNonAtomic(b, (short) 1, a, (short) 0, length);
  }

  /** The key whose turn it is, with its curve set. Uses c. */
  private ECPrivateKey nextKey() {
    turn[0] = (short) ((short) (turn[0] + 1) & (KEYS - 1));
    ECPrivateKey key = keys[turn[0]];
    if (!key.isInitialized()) {
      P256.configure(key, c);
    }
    return key;
  }

  private byte[] encode(byte[] element, short offset, byte[] point) {
    point[0] = UNCOMPRESSED;
    Util.arrayCopyNonAtomic(element, offset, point, (short) 1, length);
    return point;
  }
}
