package org.veilcard.applet;

import javacard.framework.Util;
import javacard.security.CryptoException;
import javacard.security.ECPrivateKey;
import javacard.security.KeyAgreement;
import javacard.security.KeyBuilder;

/**
 * G1 of BLS12-381 on the chip's key agreement. Plain Diffie-Hellman gives s·Q, and the generic
 * mapping of PACE gives s·G + Q, for any point that is set as the key's G.
 *
 * <p>It works on two points in a, each as x ‖ y: the caller puts the <em>base</em> at {@link
 * #BASE}, and the <em>sum</em> grows at {@link #SUM}. The byte before each is the chip's 04.
 */
final class BlsCurve extends Component {
  static final short COMPRESSED_LENGTH = 48;
  static final short POINT_LENGTH = 2 * COMPRESSED_LENGTH;
  static final short SUM = 1;
  static final short BASE = SUM + POINT_LENGTH + 1;

  // Bits of the routes. No published test says how a chip wants an order that is so much shorter
  // than its field, so the self-test tries each combination of the first two.

  /** Keys are built with 381 bits, not 384. */
  static final byte EXACT_KEYS = 0x01;

  /** The order and every scalar are padded to 48 bytes. */
  static final byte PADDED_ORDER = 0x02;

  /** The chip adds multiples of r to its scalars, so a signature's check must be repeated. */
  static final byte REPEATED_CHECK = 0x04;

  /** On such a chip a mark of order 3 passes one check in three, and all these once in 2^41. */
  static final short REPEATS = 26;

  /** The self-test overlooks such a chip once in 3^16, or 43 million, times. */
  private static final short PROBES = 16;

  /** They take turns to share the wear: a pass sets 3 scalars for a tap, and a proof up to 21. */
  private static final short KEYS = 4;

  // Where each kind starts among the engines.
  private static final short MULTIPLIERS = 0;
  private static final short MAPPERS = KEYS;

  private static final short EXACT_BITS = 381;
  private static final short ENCODED_LENGTH = 1 + POINT_LENGTH;
  private static final byte UNCOMPRESSED = 0x04;
  private static final byte COEFFICIENT_B = 4;
  private static final byte COMPRESSED_FLAG = (byte) 0x80;
  private static final byte SIGN_FLAG = 0x20;

  /** In a: where a scalar is padded. */
  private static final short SCALAR = Ram.NUMBER_LENGTH - BbsScalars.LENGTH;

  private static final short PADDING = COMPRESSED_LENGTH - BbsScalars.LENGTH;

  /** Those of 384 bits, then those of 381. A length that the chip does not build stays null. */
  private final ECPrivateKey[] keys = new ECPrivateKey[2 * KEYS];

  private final short[] turn = Ram.shorts((short) 1);

  /** Each turn has its own two engines, as a chip may write to one whenever it is initialised. */
  private final KeyAgreement[] engines = new KeyAgreement[2 * KEYS];

  private short firstKey;
  private short padding;

  BlsCurve(Parts parts) {
    super(parts);
    for (short i = 0; i < 2 * KEYS; i++) {
      try {
        engines[i] =
            KeyAgreement.getInstance(
                i < MAPPERS ? KeyAgreement.ALG_EC_SVDP_DH_PLAIN_XY : KeyAgreement.ALG_EC_PACE_GM,
                false);
        short bits = i < KEYS ? KeyBuilder.LENGTH_EC_FP_384 : EXACT_BITS;
        keys[i] = (ECPrivateKey) KeyBuilder.buildKey(KeyBuilder.TYPE_EC_FP_PRIVATE, bits, false);
      } catch (CryptoException unsupported) {
        // The card still serves its other schemes.
      }
    }
  }

  /**
   * Gives the keys their curve, or throws {@link CryptoException}. The cofactor cannot be stated.
   */
  void load(byte routes) {
    firstKey = (routes & EXACT_KEYS) == 0 ? 0 : KEYS;
    padding = (routes & PADDED_ORDER) == 0 ? 0 : PADDING;
    for (short i = 0; i < KEYS; i++) {
      ECPrivateKey key = nextKey();
      require(key != null);
      Bytes.clear(a);
      key.setFieldFP(BlsConstants.P, (short) 0, COMPRESSED_LENGTH);
      key.setA(a, (short) 0, COMPRESSED_LENGTH);
      a[COMPRESSED_LENGTH - 1] = COEFFICIENT_B;
      key.setB(a, (short) 0, COMPRESSED_LENGTH);
      setBase(BlsConstants.G, (short) 0);
      setGenerator(key);
      short length = pad(BlsConstants.R, (short) 0);
      key.setR(a, (short) (SCALAR - padding), length);
      key.setK((short) 1);
    }
  }

  /** Computes k·G + k·G, which takes both operations. */
  boolean givesKnownAnswer() {
    byte[] derived = BlsConstants.DERIVED;
    setBase(BlsConstants.G, (short) 0);
    multiplyBy(derived, BlsConstants.RESPONSE_TAIL);
    addProduct(derived, BlsConstants.RESPONSE_TAIL);
    short end = SUM + POINT_LENGTH - BlsConstants.ANSWER_LENGTH;
    return Util.arrayCompare(a, end, derived, BlsConstants.CURVE_ANSWER, BlsConstants.ANSWER_LENGTH)
        == 0;
  }

  /** Whether (r - 1)·(G + (0, 2)) is ever anything but -G. Uses b. */
  boolean blindsScalars() {
    setBase(BlsConstants.MARKED, (short) 0);
    for (short probe = 0; probe < PROBES; probe++) {
      if (tryNegate() && !isNegationOf(BlsConstants.G, (short) 0)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Whether a public point lies in G1, by (r - 1)·P = -P. A component outside G1 would survive
   * every showing, and so let the issuer number its cards. Uses b.
   */
  boolean isMember(byte[] point, short offset, short repeats) {
    setBase(point, offset);
    for (; repeats > 0; repeats--) {
      if (!tryNegate() || !isNegationOf(point, offset)) {
        return false;
      }
    }
    return true;
  }

  void setBase(byte[] point, short offset) {
    Util.arrayCopyNonAtomic(point, offset, a, BASE, POINT_LENGTH);
  }

  /** sum = scalar·base. */
  void multiplyBy(byte[] scalar, short offset) {
    use(MULTIPLIERS, nextKey(), scalar, offset);
    run(MULTIPLIERS);
  }

  /** sum = base times the scalar of the last {@link #multiplyBy}, which saves a change of key. */
  void multiplyAgain() {
    run(MULTIPLIERS);
  }

  /** sum += scalar·base. The base is lost. */
  void addProduct(byte[] scalar, short offset) {
    ECPrivateKey key = nextKey();
    setGenerator(key);
    setBase(a, SUM);
    use(MAPPERS, key, scalar, offset);
    run(MAPPERS);
  }

  /** Writes the sum as the draft does: x, and in its spare top bits which y goes with it. */
  void compress(byte[] target, short offset) {
    short y = SUM + COMPRESSED_LENGTH;
    Util.arrayCopyNonAtomic(a, SUM, target, offset, COMPRESSED_LENGTH);
    short sign = (short) (~BbsScalars.belowMask(a, y, BlsConstants.HALF_P) & SIGN_FLAG);
    target[offset] = (byte) (a[SUM] | COMPRESSED_FLAG | sign);
  }

  /** The same x, and a y of the other parity. Since p is odd, y and p - y always differ in it. */
  private boolean isNegationOf(byte[] point, short offset) {
    return Util.arrayCompare(a, SUM, point, offset, COMPRESSED_LENGTH) == 0
        && ((a[SUM + POINT_LENGTH - 1] ^ point[(short) (offset + POINT_LENGTH - 1)]) & 1) != 0;
  }

  /**
   * sum = (r - 1)·base, or false if the chip refuses. The scalar is set anew each time: a chip may
   * blind it only when it takes the key, and would then give every repeat the same result.
   */
  private boolean tryNegate() {
    Util.arrayCopyNonAtomic(BlsConstants.R, (short) 0, b, (short) 0, BbsScalars.LENGTH);
    b[BbsScalars.LENGTH - 1] = 0;
    use(MULTIPLIERS, nextKey(), b, (short) 0);
    try {
      run(MULTIPLIERS);
      return true;
    } catch (RuntimeException refused) {
      // A chip throws CryptoException; jCardSim lets its library's own exception through.
      return false;
    }
  }

  private ECPrivateKey nextKey() {
    short next = (short) ((short) (turn[0] + 1) % KEYS);
    turn[0] = next;
    return keys[(short) (firstKey + next)];
  }

  private void setGenerator(ECPrivateKey key) {
    a[BASE - 1] = UNCOMPRESSED;
    key.setG(a, (short) (BASE - 1), ENCODED_LENGTH);
  }

  private void use(short kind, ECPrivateKey key, byte[] scalar, short offset) {
    short length = pad(scalar, offset);
    key.setS(a, (short) (SCALAR - padding), length);
    engines[(short) (kind + turn[0])].init(key);
  }

  /** Puts a scalar at the end of a, and returns its length with the padding that the chip wants. */
  private short pad(byte[] scalar, short offset) {
    Util.arrayFillNonAtomic(a, (short) (SCALAR - PADDING), PADDING, (byte) 0);
    Util.arrayCopyNonAtomic(scalar, offset, a, SCALAR, BbsScalars.LENGTH);
    return (short) (padding + BbsScalars.LENGTH);
  }

  /** A result at infinity is an error, whether the chip throws or gives one byte. */
  private void run(short kind) {
    KeyAgreement engine = engines[(short) (kind + turn[0])];
    a[BASE - 1] = UNCOMPRESSED;
    require(
        engine.generateSecret(a, (short) (BASE - 1), ENCODED_LENGTH, a, (short) (SUM - 1))
            == ENCODED_LENGTH);
  }

  private static void require(boolean condition) {
    if (!condition) {
      CryptoException.throwIt(CryptoException.ILLEGAL_VALUE);
    }
  }
}
