package org.veilcard.applet;

import javacard.framework.Util;

/**
 * Numbers modulo a group's order q, of 32 bytes each. The steps never depend on their values.
 *
 * <p>Powers run on the RSA engine modulo q·n, with n = 2^768 + 1. A multiple x·n is just x written
 * twice, and so is its power: that comes back as n^(k-1)·x^k mod q, fully reduced. The stray powers
 * of n, and the factor 4n of a product, are cancelled by constants.
 *
 * <p>Powers and products use the first 128 bytes of b, and the first 160 of a.
 */
final class Scalars extends Component {
  static final short LENGTH = 32;

  // Offsets of the constants that are derived from q. A secret x is stored as x / 2^256.

  /** -1 / (2^256·4n), which stores an attribute with the sign that its response needs. */
  static final short ATTRIBUTE_SCALE = 0;

  /** n^2 / (2^256·4n), which stores the result of {@link #invert}. */
  static final short KEY_SCALE = 32;

  /** 2^256 / (4n)^2, for {@link PlainTokenResponses}. */
  static final short PLAIN_SCALE = 64;

  // The tails with which PoweredTokenResponses multiplies by a constant.

  /** For the factor n^2 / 2^512, which also stores the result of {@link #invert}. */
  static final short KEY_TAIL = 96;

  /** For the factor -1, which gives the bias. */
  static final short BIAS_TAIL = 128;

  /** The self-tests take this constant for an arbitrary scalar. */
  static final short SAMPLE = ATTRIBUTE_SCALE;

  // The last bytes of each route's response for alpha = w_0 = the sample, and c = q - 1.
  static final short PLAIN_ANSWER = 160;
  static final short POWERED_ANSWER = 164;
  static final short ANSWER_LENGTH = 4;

  private static final short LAST = LENGTH - 1;
  private static final short RING_LENGTH = 128;
  private static final short LOW_COPY = RING_LENGTH - LENGTH;
  private static final short DIFFERENCE = RING_LENGTH;

  final byte[] q;
  final byte[] derived;

  /** The last byte of q must lie between 2 and 254, so that nearby exponents need no carry. */
  Scalars(Parts parts, byte[] q, byte[] derived) {
    super(parts);
    this.q = q;
    this.derived = derived;
  }

  /** Draws from 1 to q - 1 by rejection, which tells nothing about the number that is kept. */
  void draw(byte[] x, short offset) {
    byte[] q = this.q;
    short borrow;
    short bits;
    do {
      drawRandom(x, offset, LENGTH);
      borrow = 0;
      bits = 0;
      for (short i = LAST; i >= 0; i--) {
        short digit = (short) (x[(short) (offset + i)] & 0xFF);
        borrow = (short) ((short) (borrow + digit - (q[i] & 0xFF)) >> 8);
        bits |= digit;
      }
    } while (borrow == 0 || bits == 0);
  }

  /** Reduces any 32 bytes, which are below 2q. */
  void reduce(byte[] x, short offset) {
    subtract(x, offset, q, (short) 0);
  }

  /** x = -x, for x other than 0. */
  void negate(byte[] x, short offset) {
    Bytes.combine((short) -1, x, offset, (short) 1, q, (short) 0, LENGTH, (short) 0);
  }

  /** x += y. */
  void add(byte[] x, short offset, byte[] y, short yOffset) {
    byte[] q = this.q;
    short sum = 0;
    yOffset += LENGTH;
    short index = (short) (offset + LENGTH);
    for (short i = LAST; i >= 0; i--) {
      index--;
      yOffset--;
      sum = (short) ((sum >> 8) + (x[index] & 0xFF) + (y[yOffset] & 0xFF) - (q[i] & 0xFF));
      x[index] = (byte) sum;
    }
    addOrder(x, offset, (short) (sum >> 8));
  }

  /** x = 4n·x·y, as the difference of the squares of x + y and x - y. */
  void multiply(byte[] x, short offset, byte[] y, short yOffset) {
    byte[] a = this.a;
    Util.arrayCopyNonAtomic(x, offset, a, DIFFERENCE, LENGTH);
    subtract(a, DIFFERENCE, y, yOffset);
    add(x, offset, y, yOffset);
    // q + 1 squares as 2 does, and some chips refuse that exponent.
    selectRing();
    raise(a, DIFFERENCE, (byte) 1);
    raise(x, offset, (byte) 1);
    subtract(x, offset, a, DIFFERENCE);
  }

  /** x = 4n·x times one of the derived constants. */
  void scale(byte[] x, short offset, short constant) {
    multiply(x, offset, derived, constant);
  }

  /** x = 1 / (n^2·x), as the power q - 2. */
  void invert(byte[] x, short offset) {
    selectRing();
    raise(x, offset, (byte) -2);
  }

  /** x -= y. */
  void subtract(byte[] x, short offset, byte[] y, short yOffset) {
    addOrder(
        x, offset, Bytes.combine((short) 1, x, offset, (short) -1, y, yOffset, LENGTH, (short) 0));
  }

  /** x += q if the borrow is -1. Otherwise it is 0. */
  private void addOrder(byte[] x, short offset, short borrow) {
    byte[] q = this.q;
    short sum = 0;
    borrow &= 0xFF;
    offset += LENGTH;
    for (short i = LAST; i >= 0; i--) {
      offset--;
      sum = (short) ((sum >> 8) + (x[offset] & 0xFF) + (q[i] & borrow));
      x[offset] = (byte) sum;
    }
  }

  private void selectRing() {
    writeTwice(q, (short) 0);
    parts.modulus1024.select(a);
  }

  /** x = n^(k-1)·x^k, for k = q + plus. */
  private void raise(byte[] x, short offset, byte plus) {
    byte[] a = this.a;
    byte[] b = this.b;
    writeTwice(x, offset);
    Bytes.clear(b, (short) 0, LOW_COPY);
    Util.arrayCopyNonAtomic(q, (short) 0, b, LOW_COPY, LENGTH);
    b[RING_LENGTH - 1] += plus;
    parts.modulus1024.power(a, (short) 0, b, a);
    Util.arrayCopyNonAtomic(a, LOW_COPY, x, offset, LENGTH);
  }

  /** a = x·n. */
  private void writeTwice(byte[] x, short offset) {
    Bytes.clear(a, (short) 0, RING_LENGTH);
    Util.arrayCopyNonAtomic(x, offset, a, (short) 0, LENGTH);
    Util.arrayCopyNonAtomic(x, offset, a, LOW_COPY, LENGTH);
  }
}
