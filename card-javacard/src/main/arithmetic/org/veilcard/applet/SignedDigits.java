package org.veilcard.applet;

/**
 * The two loops that a prepared showing spends most of its tap in.
 *
 * <p>The stored addend k is kept in digits from -128 to 127, which need no masking. One index runs
 * through all arrays, and the loops take eight bytes a turn. Both leave an ordinary number in k,
 * modulo 256^length. A <em>sum</em> holds the carry in its high byte.
 */
final class SignedDigits {
  private static final short TURN = 8;

  private SignedDigits() {}

  /** Rewrites the number on the indices from first to last in signed digits. */
  static void convert(byte[] k, short first, short last) {
    short carry = 0;
    for (short i = last; i >= first; i--) {
      short digit = (short) ((k[i] & 0xFF) + carry);
      k[i] = (byte) digit;
      carry = (short) ((short) (digit + 128) >> 8);
    }
  }

  /** k += x, from index i up to first. */
  static void add(byte[] k, byte[] x, short first, short i) {
    short sum = 0;
    for (short stop = (short) (first + TURN - 1); i >= stop; i--) {
      k[i] = (byte) (sum = (short) ((sum >> 8) + k[i] + (x[i] & 0xFF)));
      i--;
      k[i] = (byte) (sum = (short) ((sum >> 8) + k[i] + (x[i] & 0xFF)));
      i--;
      k[i] = (byte) (sum = (short) ((sum >> 8) + k[i] + (x[i] & 0xFF)));
      i--;
      k[i] = (byte) (sum = (short) ((sum >> 8) + k[i] + (x[i] & 0xFF)));
      i--;
      k[i] = (byte) (sum = (short) ((sum >> 8) + k[i] + (x[i] & 0xFF)));
      i--;
      k[i] = (byte) (sum = (short) ((sum >> 8) + k[i] + (x[i] & 0xFF)));
      i--;
      k[i] = (byte) (sum = (short) ((sum >> 8) + k[i] + (x[i] & 0xFF)));
      i--;
      k[i] = (byte) (sum = (short) ((sum >> 8) + k[i] + (x[i] & 0xFF)));
    }
    for (; i >= first; i--) {
      k[i] = (byte) (sum = (short) ((sum >> 8) + k[i] + (x[i] & 0xFF)));
    }
  }

  /** k += x - y, from index i up to first, going on from a sum. Returns the last sum. */
  static short addDifference(byte[] k, byte[] x, byte[] y, short first, short i, short sum) {
    for (short stop = (short) (first + TURN - 1); i >= stop; i--) {
      k[i] = (byte) (sum = (short) ((sum >> 8) + k[i] + (x[i] & 0xFF) - (y[i] & 0xFF)));
      i--;
      k[i] = (byte) (sum = (short) ((sum >> 8) + k[i] + (x[i] & 0xFF) - (y[i] & 0xFF)));
      i--;
      k[i] = (byte) (sum = (short) ((sum >> 8) + k[i] + (x[i] & 0xFF) - (y[i] & 0xFF)));
      i--;
      k[i] = (byte) (sum = (short) ((sum >> 8) + k[i] + (x[i] & 0xFF) - (y[i] & 0xFF)));
      i--;
      k[i] = (byte) (sum = (short) ((sum >> 8) + k[i] + (x[i] & 0xFF) - (y[i] & 0xFF)));
      i--;
      k[i] = (byte) (sum = (short) ((sum >> 8) + k[i] + (x[i] & 0xFF) - (y[i] & 0xFF)));
      i--;
      k[i] = (byte) (sum = (short) ((sum >> 8) + k[i] + (x[i] & 0xFF) - (y[i] & 0xFF)));
      i--;
      k[i] = (byte) (sum = (short) ((sum >> 8) + k[i] + (x[i] & 0xFF) - (y[i] & 0xFF)));
    }
    for (; i >= first; i--) {
      k[i] = (byte) (sum = (short) ((sum >> 8) + k[i] + (x[i] & 0xFF) - (y[i] & 0xFF)));
    }
    return sum;
  }
}
