package org.veilcard.applet;

import javacard.framework.Util;

/**
 * A product of powers modulo n, gathered in a. Factors are multiplied in two at a time, and each
 * time a stray 24 comes with them. The last factor, from a table of 24^-t, takes those out.
 *
 * <p>Between {@link #begin} and {@link #finish}, a, b and c belong to this class. Exponents go at
 * the start of the message buffer, at the modulus's length, and do not survive the call.
 */
final class PowerProduct extends Component {

  final Modulus modulus;

  /** The length of the modulus. */
  private final short width;

  private final TripleProduct triple;

  private static final short MODULUS_PAGE = 0;
  private static final short FACTORS = 1;
  private final short[] state = Ram.shorts((short) 2);

  PowerProduct(Parts parts, Modulus modulus) {
    super(parts);
    this.modulus = modulus;
    width = modulus.length;
    triple = new TripleProduct(ram, modulus);
  }

  /** The pages of the table for products of up to that many factors. */
  static short tablePages(short factors) {
    return (short) ((short) (factors + 1) >> 1);
  }

  /** Selects the modulus that starts this page, for any number of products. */
  void select(short modulusPage) {
    state[MODULUS_PAGE] = modulusPage;
    modulus.selectWithCubes(n());
  }

  /** Fills pages with 24^-1, 24^-2 and so on. Uses a. */
  void writeTable(short table, short pages) {
    setToOne(a);
    for (; pages > 0; pages--) {
      TripleProduct.divideByFactor(a, n(), width);
      pool.write(table, (short) 0, a, (short) 0, width);
      table = pool.skip(table, (short) 1);
    }
  }

  void begin() {
    state[FACTORS] = 0;
  }

  /** The buffer to put the next factor in, before calling {@link #include}. */
  byte[] next() {
    short factors = state[FACTORS];
    return factors == 0 ? a : (factors & 1) != 0 ? b : c;
  }

  void include() {
    if (next() == c) {
      triple.multiply(n());
    }
    state[FACTORS]++;
  }

  /** Includes base^exponent, for a secret exponent that is long and random. */
  void includePower(byte[] base, short offset) {
    byte[] power = next();
    modulus.power(base, offset, message, power);
    // The rest is include(), written out to spare the deepest stack a frame.
    if (power == c) {
      triple.multiply(n());
    }
    state[FACTORS]++;
  }

  /** Includes base^exponent, for an exponent that the terminal knows and that may be 0 or 1. */
  void includePublicPower(byte[] base, short offset) {
    if (!Bytes.isAtMostOne(message, (short) 0, width)) {
      includePower(base, offset);
    } else if (message[(short) (width - 1)] == 0) {
      includeOne();
    } else {
      includeCopy(base, offset);
    }
  }

  /** Includes a number as it is. */
  void includeCopy(byte[] factor, short offset) {
    Util.arrayCopyNonAtomic(factor, offset, next(), (short) 0, width);
    include();
  }

  void includeOne() {
    setToOne(next());
    include();
  }

  /** Leaves the exact product in a, and ends it. */
  void finish(short table) {
    byte[] inverse = pool.page(table, (short) (tablePages(state[FACTORS]) - 1));
    if (next() == b) {
      setToOne(b);
    }
    Util.arrayCopyNonAtomic(inverse, (short) 0, c, (short) 0, width);
    triple.multiply(n());
  }

  short factors() {
    return state[FACTORS];
  }

  private byte[] n() {
    return (byte[]) persistent.pages[state[MODULUS_PAGE]];
  }

  private void setToOne(byte[] x) {
    Bytes.clear(x, (short) 0, width);
    x[(short) (width - 1)] = 1;
  }
}
