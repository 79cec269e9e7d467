package org.veilcard.applet;

import javacard.framework.Util;

/**
 * Numbers modulo the order r of BLS12-381, of 32 bytes each. No step depends on a secret's value.
 * Every method that is not static uses a and b, except {@link #draw}.
 *
 * <p>One bytecode pass over 32 bytes costs as much as a cube on the RSA engine. So numbers are put
 * side by side, as x(32) ‖ y(48) ‖ tail(32), and the whole is cubed by a {@link FixedPower}. Call
 * that C(x, y, tail). Its terms in x·y survive in a sum or difference of cubes, and constant tails
 * set their factor. A bar means that every bit is flipped.
 *
 * <ul>
 *   <li><b>A product.</b> C(x, y, t1) - C(x, y, t2) is a square of x ‖ y, up to constants. The same
 *       for y-bar, subtracted from it, leaves exactly x·y.
 *   <li><b>A response</b> to the challenge c must be quick, and takes no pass at all. C(x, c, 0) +
 *       C(x-bar, c-bar, t) is c·x plus terms in x alone and terms in c alone. The <em>bias</em>
 *       cancels those in x, and is added to the mask beforehand, which <em>seals</em> it. The two
 *       cubes and the sealed mask are put side by side, and raised to the power 65537. That reduces
 *       their sum, so the result tells nothing but mask + c·x. The terminal takes the root, and
 *       subtracts the terms in c.
 * </ul>
 */
final class BbsScalars extends Component {
  static final short LENGTH = 32;

  /** The width of y: that of a hash before it is reduced. */
  static final short WIDE_LENGTH = 48;

  /** A secret is kept as x ‖ x-bar. */
  static final short SECRET_LENGTH = 2 * LENGTH;

  /** Where {@link #multiply} leaves its result in b. */
  static final short PRODUCT = 0;

  /** Where {@link #expand} leaves the bias in b. */
  static final short BIAS = Ram.NUMBER_LENGTH - LENGTH;

  // Bits of the routes. A chip may refuse the modulus in a public key, or in a private one.
  static final byte PRIVATE_CUBES = 0x08;
  static final byte PUBLIC_INVERSE = 0x10;

  // In b: a response's first operand, moved down by 11 bytes. Its cube is therefore 2^264 times too
  // small, and lies 33 bytes above the second cube in their sum.
  private static final short PLAIN_X = 11;
  private static final short PLAIN_END = PLAIN_X + LENGTH + WIDE_LENGTH;

  // In b: every other operand.
  private static final short OPERAND_LENGTH = LENGTH + WIDE_LENGTH + LENGTH;
  private static final short X = OPERAND_LENGTH;
  private static final short Y = X + LENGTH;
  private static final short TAIL = Y + WIDE_LENGTH;

  // In a: the two copies of an operand, the fields of a response's sum, and the result of a power.
  private static final short HIGH_COPY = LENGTH;
  private static final short LOW_COPY = HIGH_COPY + OPERAND_LENGTH;
  private static final short SUM_MASK = LOW_COPY - LENGTH;
  private static final short SUM_SECOND = SUM_MASK - LENGTH;
  private static final short SUM_FIRST = SUM_SECOND - LENGTH - 1;
  private static final short POWER = Ram.NUMBER_LENGTH - LENGTH;

  private static final short INVERTER_LENGTH = 128;
  private static final short LAST = Ram.NUMBER_LENGTH - 1;

  /** Two numbers, one of them random, agree in this many leading bytes once in 2^60. */
  private static final short DECISIVE_BYTES = 8;

  private final FixedPower cuber;
  private final FixedPower reducer;
  private final FixedPower inverter;

  BbsScalars(Parts parts) {
    super(parts);
    cuber = new FixedPower(parts, Ram.NUMBER_LENGTH);
    reducer = new FixedPower(parts, Ram.NUMBER_LENGTH);
    inverter = new FixedPower(parts, INVERTER_LENGTH);
  }

  /** Initialises the keys with the exponents 3, 65537 and r - 2. */
  void load(byte routes) {
    boolean privateCubes = (routes & PRIVATE_CUBES) != 0;
    Bytes.clear(b);
    b[LAST] = 3;
    cuber.load(privateCubes, (short) 1);
    b[LAST] = 1;
    b[LAST - 2] = 1;
    reducer.load(privateCubes, (short) 3);
    Util.arrayCopyNonAtomic(BlsConstants.R, (short) 0, b, POWER, LENGTH);
    // r ends in FF 00 00 00 01, so r - 2 ends in FE FF FF FF FF.
    Util.arrayFillNonAtomic(b, (short) (POWER + LENGTH - 4), (short) 4, (byte) 0xFF);
    b[POWER + LENGTH - 5] = (byte) 0xFE;
    inverter.load((routes & PUBLIC_INVERSE) == 0, INVERTER_LENGTH);
  }

  /** Takes a constant through every operation. Uses c and kept too. */
  boolean givesKnownAnswer() {
    byte[] derived = BlsConstants.DERIVED;
    invert(derived, BlsConstants.RESPONSE_TAIL, c, (short) 0);
    Util.arrayCopyNonAtomic(BlsConstants.P, (short) 0, kept, (short) 0, WIDE_LENGTH);
    multiply(c, (short) 0, kept, (short) 0, WIDE_LENGTH);
    Util.arrayCopyNonAtomic(b, PRODUCT, c, (short) 0, LENGTH);
    Util.arrayCopyNonAtomic(derived, BlsConstants.RESPONSE_TAIL, c, SECRET_LENGTH, LENGTH);
    expandAndSeal(c, (short) 0, c, SECRET_LENGTH);
    startResponses(WIDE_LENGTH);
    respond(c, (short) 0, c, SECRET_LENGTH);
    short end = SECRET_LENGTH + LENGTH - BlsConstants.ANSWER_LENGTH;
    return Util.arrayCompare(
            c, end, derived, BlsConstants.SCALAR_ANSWER, BlsConstants.ANSWER_LENGTH)
        == 0;
  }

  /**
   * All ones if x is below the bound, and otherwise zero. For a random x the steps are always the
   * same, so they betray neither a mask, nor a point that a later tap will show.
   */
  static short belowMask(byte[] x, short offset, byte[] bound) {
    short borrow = 0;
    short differences = 0;
    for (short i = DECISIVE_BYTES - 2; i >= 0; i -= (short) 2) {
      short digit = Util.getShort(x, (short) (offset + i));
      short limit = Util.getShort(bound, i);
      short unlike = (short) (digit ^ limit);
      differences |= unlike;
      // Where the top bits differ the bound's decides, and otherwise that of the difference.
      borrow =
          (short) ((short) ((unlike & limit) | (~unlike & (short) (digit - limit + borrow))) >> 15);
    }
    if (differences == 0) {
      borrow = Bytes.isLess(x, offset, bound, (short) 0, (short) bound.length) ? (short) -1 : 0;
    }
    return borrow;
  }

  /** Draws below r by rejection, which tells nothing about the number that is kept. */
  void draw(byte[] x, short offset) {
    do {
      drawRandom(x, offset, LENGTH);
      x[offset] &= 0x7F;
    } while (belowMask(x, offset, BlsConstants.R) == 0);
  }

  /** x = x - y, for both below r. */
  static void subtract(byte[] x, short offset, byte[] y, short yOffset) {
    short last = (short) (offset + LENGTH - 1);
    short sum = 0;
    yOffset += LENGTH;
    for (short i = last; i >= offset; i--) {
      yOffset--;
      sum = (short) ((sum >> 8) + (x[i] & 0xFF) - (y[yOffset] & 0xFF));
      x[i] = (byte) sum;
    }
    byte[] r = BlsConstants.R;
    short ifNegative = (short) ((sum >> 8) & 0xFF);
    sum = 0;
    for (short j = LENGTH - 1; j >= 0; j--) {
      sum = (short) ((sum >> 8) + (x[last] & 0xFF) + (r[j] & ifNegative));
      x[last] = (byte) sum;
      last--;
    }
  }

  /** Leaves x·y at {@link #PRODUCT}, for any y of up to 48 bytes. Neither lies in b. */
  void multiply(byte[] x, short offset, byte[] y, short yOffset, short yLength) {
    place(x, offset);
    Util.arrayCopyNonAtomic(y, yOffset, b, (short) (TAIL - yLength), yLength);
    cubePair(BlsConstants.PRODUCT_TAILS);
    subtract(b, BIAS, a, POWER);
    Util.arrayCopyNonAtomic(b, BIAS, b, PRODUCT, LENGTH);
    Bytes.complement(b, Y, WIDE_LENGTH);
    cubePair(BlsConstants.COMPLEMENT_TAILS);
    subtract(b, BIAS, a, POWER);
    subtract(b, PRODUCT, b, BIAS);
  }

  /** Writes -1 / (s·x), where s is the constant at {@link BlsConstants#INVERSE_SCALE}. */
  void invert(byte[] x, short offset, byte[] result, short resultOffset) {
    Bytes.clear(b);
    Util.arrayCopyNonAtomic(x, offset, b, (short) (WIDE_LENGTH - LENGTH), LENGTH);
    inverter.raise(b, (short) 0);
    Util.arrayCopyNonAtomic(a, (short) (INVERTER_LENGTH - LENGTH), result, resultOffset, LENGTH);
  }

  /** For a secret that is stored: writes x-bar after x, and leaves the bias at {@link #BIAS}. */
  void expand(byte[] x, short offset) {
    cubeForBias(x, offset);
    subtract(b, BIAS, a, POWER);
  }

  /**
   * For a secret that serves once: writes x-bar after x, and seals its mask in a single pass. A
   * sealed mask need only fit its 32 bytes, so the top bytes alone decide whether r is added.
   */
  void expandAndSeal(byte[] x, short offset, byte[] mask, short maskOffset) {
    cubeForBias(x, offset);
    byte[] first = b;
    byte[] second = a;
    byte[] r = BlsConstants.R;
    // The top byte of the true sum is at least this less 1, and at most this plus 1.
    short estimate = (short) (mask[maskOffset] + first[BIAS] - second[POWER]);
    short ifSmall = (short) (((short) (estimate - 1) >> 15) & 0xFF);
    short sum = 0;
    short last = (short) (maskOffset + LENGTH - 1);
    for (short i = LAST; i >= POWER; i--) {
      sum =
          (short)
              ((sum >> 8)
                  + (mask[last] & 0xFF)
                  + (first[i] & 0xFF)
                  - (second[i] & 0xFF)
                  + (r[(short) (i - POWER)] & ifSmall));
      mask[last] = (byte) sum;
      last--;
    }
  }

  /** Readies b for any number of responses to the challenge that starts {@link Ram#kept}. */
  void startResponses(short length) {
    byte[] b = this.b;
    short bar = (short) (TAIL - length);
    Util.arrayFillNonAtomic(b, (short) 0, X, (byte) 0);
    Util.arrayCopyNonAtomic(kept, (short) 0, b, (short) (PLAIN_END - length), length);
    Util.arrayFillNonAtomic(b, Y, WIDE_LENGTH, (byte) 0xFF);
    Util.arrayCopyNonAtomic(kept, (short) 0, b, bar, length);
    Bytes.complement(b, bar, length);
    Util.arrayCopyNonAtomic(BlsConstants.DERIVED, BlsConstants.RESPONSE_TAIL, b, TAIL, LENGTH);
  }

  /**
   * Turns a sealed mask into the response for a secret, which may lie in a. A rider waits for this,
   * so it writes out what {@link FixedPower#raise} does, and saves the calls.
   */
  void respond(byte[] secret, short offset, byte[] sealed, short sealedOffset) {
    byte[] a = this.a;
    byte[] b = this.b;
    RsaEngine cubes = cuber.engine;
    Util.arrayCopyNonAtomic(secret, offset, b, PLAIN_X, LENGTH);
    Util.arrayCopyNonAtomic(secret, (short) (offset + LENGTH), b, X, LENGTH);

    Util.arrayFillNonAtomic(a, (short) 0, HIGH_COPY, (byte) 0);
    Util.arrayCopyNonAtomic(b, (short) 0, a, HIGH_COPY, OPERAND_LENGTH);
    Util.arrayCopyNonAtomic(b, (short) 0, a, LOW_COPY, OPERAND_LENGTH);
    cubes.run(a, (short) 0, a);
    Util.arrayCopyNonAtomic(a, POWER, b, BIAS, LENGTH);

    Util.arrayFillNonAtomic(a, (short) 0, HIGH_COPY, (byte) 0);
    Util.arrayCopyNonAtomic(b, X, a, HIGH_COPY, OPERAND_LENGTH);
    Util.arrayCopyNonAtomic(b, X, a, LOW_COPY, OPERAND_LENGTH);
    cubes.run(a, (short) 0, a);

    Util.arrayFillNonAtomic(a, (short) 0, SUM_SECOND, (byte) 0);
    Util.arrayCopyNonAtomic(b, BIAS, a, SUM_FIRST, LENGTH);
    Util.arrayCopyNonAtomic(a, POWER, a, SUM_SECOND, LENGTH);
    Util.arrayCopyNonAtomic(sealed, sealedOffset, a, SUM_MASK, LENGTH);
    Util.arrayCopyNonAtomic(a, HIGH_COPY, a, LOW_COPY, OPERAND_LENGTH);
    reducer.engine.run(a, (short) 0, a);
    Util.arrayCopyNonAtomic(a, POWER, sealed, sealedOffset, LENGTH);
  }

  /** Starts the operand x ‖ 0. */
  private void place(byte[] x, short offset) {
    Util.arrayFillNonAtomic(
        b, Util.arrayCopyNonAtomic(x, offset, b, X, LENGTH), WIDE_LENGTH, (byte) 0);
  }

  private void cubeForBias(byte[] x, short offset) {
    short bar = (short) (offset + LENGTH);
    Util.arrayCopyNonAtomic(x, offset, x, bar, LENGTH);
    Bytes.complement(x, bar, LENGTH);
    place(x, offset);
    cubePair(BlsConstants.BIAS_TAILS);
  }

  /** Leaves C(x, y, t1) at {@link #BIAS} in b, and C(x, y, t2) at the same index in a. */
  private void cubePair(short tails) {
    byte[] b = this.b;
    Util.arrayCopyNonAtomic(BlsConstants.DERIVED, tails, b, TAIL, LENGTH);
    cuber.raise(b, X);
    Util.arrayCopyNonAtomic(a, POWER, b, BIAS, LENGTH);
    Util.arrayCopyNonAtomic(BlsConstants.DERIVED, (short) (tails + LENGTH), b, TAIL, LENGTH);
    cuber.raise(b, X);
  }
}
