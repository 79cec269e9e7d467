package org.veilcard.applet;

/**
 * The loops that a prepared showing spends most of its tap in.
 *
 * <p>The stored addend k is kept in digits from -128 to 127, which need no masking. One index runs
 * through all arrays, and the long loops take eight bytes a turn. Adding leaves an ordinary number
 * in k, modulo 256^length. A <em>sum</em> holds the carry in its high byte.
 */
final class SignedDigits {
  private static final short TURN = 8;

  private SignedDigits() {}

  /** k += x - y, from index i up to first, where k is an ordinary number and ends up in digits. */
  static void convertWithDifference(byte[] k, byte[] x, byte[] y, short first, short i) {
    short sum = 0;
    do {
      // A byte of 128 or more is read back as 256 less, which the carry makes up for.
      sum = (short) (((short) (sum + 128) >> 8) + (k[i] & 0xFF) + (x[i] & 0xFF) - (y[i] & 0xFF));
      k[i] = (byte) sum;
      i--;
    } while (i >= first);
  }

  /** The same for k -= y. */
  static void convertWithout(byte[] k, byte[] y, short first, short i) {
    short sum = 0;
    do {
      sum = (short) (((short) (sum + 128) >> 8) + (k[i] & 0xFF) - (y[i] & 0xFF));
      k[i] = (byte) sum;
      i--;
    } while (i >= first);
  }

  /** k += x, from index i up to first. */
  static void add(byte[] k, byte[] x, short first, short i) {
    short sum = 0;
    short stop = (short) (first + TURN - 1);
    while (i >= stop) {
      sum = (short) ((sum >> 8) + k[i] + (x[i] & 0xFF));
      k[i] = (byte) sum;
      i--;
      sum = (short) ((sum >> 8) + k[i] + (x[i] & 0xFF));
      k[i] = (byte) sum;
      i--;
      sum = (short) ((sum >> 8) + k[i] + (x[i] & 0xFF));
      k[i] = (byte) sum;
      i--;
      sum = (short) ((sum >> 8) + k[i] + (x[i] & 0xFF));
      k[i] = (byte) sum;
      i--;
      sum = (short) ((sum >> 8) + k[i] + (x[i] & 0xFF));
      k[i] = (byte) sum;
      i--;
      sum = (short) ((sum >> 8) + k[i] + (x[i] & 0xFF));
      k[i] = (byte) sum;
      i--;
      sum = (short) ((sum >> 8) + k[i] + (x[i] & 0xFF));
      k[i] = (byte) sum;
      i--;
      sum = (short) ((sum >> 8) + k[i] + (x[i] & 0xFF));
      k[i] = (byte) sum;
      i--;
    }
    for (; i >= first; i--) {
      sum = (short) ((sum >> 8) + k[i] + (x[i] & 0xFF));
      k[i] = (byte) sum;
    }
  }

  /** k += x - y, from index i up to first, going on from a sum. Returns the last sum. */
  static short addDifference(byte[] k, byte[] x, byte[] y, short first, short i, short sum) {
    short stop = (short) (first + TURN - 1);
    while (i >= stop) {
      sum = (short) ((sum >> 8) + k[i] + (x[i] & 0xFF) - (y[i] & 0xFF));
      k[i] = (byte) sum;
      i--;
      sum = (short) ((sum >> 8) + k[i] + (x[i] & 0xFF) - (y[i] & 0xFF));
      k[i] = (byte) sum;
      i--;
      sum = (short) ((sum >> 8) + k[i] + (x[i] & 0xFF) - (y[i] & 0xFF));
      k[i] = (byte) sum;
      i--;
      sum = (short) ((sum >> 8) + k[i] + (x[i] & 0xFF) - (y[i] & 0xFF));
      k[i] = (byte) sum;
      i--;
      sum = (short) ((sum >> 8) + k[i] + (x[i] & 0xFF) - (y[i] & 0xFF));
      k[i] = (byte) sum;
      i--;
      sum = (short) ((sum >> 8) + k[i] + (x[i] & 0xFF) - (y[i] & 0xFF));
      k[i] = (byte) sum;
      i--;
      sum = (short) ((sum >> 8) + k[i] + (x[i] & 0xFF) - (y[i] & 0xFF));
      k[i] = (byte) sum;
      i--;
      sum = (short) ((sum >> 8) + k[i] + (x[i] & 0xFF) - (y[i] & 0xFF));
      k[i] = (byte) sum;
      i--;
    }
    for (; i >= first; i--) {
      sum = (short) ((sum >> 8) + k[i] + (x[i] & 0xFF) - (y[i] & 0xFF));
      k[i] = (byte) sum;
    }
    return sum;
  }

  /** The same, with the ordinary number z added too, whose byte for index i lies at j. */
  static short addDifference(
      byte[] k, byte[] x, byte[] y, short first, short i, short sum, byte[] z, short j) {
    do {
      sum = (short) ((sum >> 8) + k[i] + (x[i] & 0xFF) - (y[i] & 0xFF) + (z[j] & 0xFF));
      k[i] = (byte) sum;
      j--;
      i--;
    } while (i >= first);
    return sum;
  }
}
