package org.veilcard.applet;

/**
 * Two multiplications modulo n from four cubes:
 *
 * <pre>24abc = (a + b + c)^3 - (a + b - c)^3 - (a - b + c)^3 - (-a + b + c)^3</pre>
 *
 * <p>A pass of bytecode over 256 bytes costs as much as a dozen cubes, so there are only two: one
 * for the four sums and one for the result. Each subtracts its multiple of n as it goes, and that
 * multiple is found beforehand from the top bytes.
 */
final class TripleProduct extends RamClient {
  static final short FACTOR = 24;

  private static final short TOP_BYTES = 8;

  /** More than the bytes below the top ones can take away from any of the sums. */
  private static final short SLACK = 8;

  private final Modulus modulus;

  TripleProduct(Ram ram, Modulus modulus) {
    super(ram);
    this.modulus = modulus;
  }

  /**
   * a = 24·a·b·c mod n, for operands below n, which is selected with cubes. Overwrites b, c and the
   * start of the message buffer.
   */
  void multiply(byte[] n) {
    modulus.startCubes(message);
    formSums(n);
    modulus.cube(message);
    modulus.cube(a);
    modulus.cube(b);
    modulus.cube(c);
    subtractCubes(n);
  }

  /** For public numbers: x = x / 24 mod n, for n coprime to 6. */
  static void divideByFactor(byte[] x, byte[] n, short length) {
    short ofN = Bytes.remainder(n, (short) 0, length, FACTOR);
    short ofX = Bytes.remainder(x, (short) 0, length, FACTOR);
    // n^2 = 1 mod 24, so x + k·n is a multiple of 24 for k = -x·n.
    short k = (short) ((short) ((FACTOR - ofX) * ofN) % FACTOR);
    short top = Bytes.combine((short) 1, x, (short) 0, k, n, (short) 0, length, (short) 0);
    Bytes.divide(top, x, length, FACTOR);
  }

  /** (d, a, b, c) = (a + b + c, -a + b + c, a - b + c, a + b - c) mod n. */
  private void formSums(byte[] n) {
    byte[] a = this.a;
    byte[] b = this.b;
    byte[] c = this.c;
    byte[] d = message;
    short kd = quotient((short) 1, (short) 1, (short) 1, (short) 0, n);
    short ka = quotient((short) -1, (short) 1, (short) 1, (short) 0, n);
    short kb = quotient((short) 1, (short) -1, (short) 1, (short) 0, n);
    short kc = quotient((short) 1, (short) 1, (short) -1, (short) 0, n);
    short sd = 0;
    short sa = 0;
    short sb = 0;
    short sc = 0;
    short i = (short) (modulus.length - 1);
    do {
      short x = (short) (a[i] & 0xFF);
      short y = (short) (b[i] & 0xFF);
      short z = (short) (c[i] & 0xFF);
      short m = (short) (n[i] & 0xFF);
      sd = (short) ((sd >> 8) + x + y + z - kd * m);
      d[i] = (byte) sd;
      sa = (short) ((sa >> 8) - x + y + z - ka * m);
      a[i] = (byte) sa;
      sb = (short) ((sb >> 8) + x - y + z - kb * m);
      b[i] = (byte) sb;
      sc = (short) ((sc >> 8) + x + y - z - kc * m);
      c[i] = (byte) sc;
      i--;
    } while (i >= 0);
    correct(d, sd, n);
    correct(a, sa, n);
    correct(b, sb, n);
    correct(c, sc, n);
  }

  /** a = d - a - b - c mod n. */
  private void subtractCubes(byte[] n) {
    byte[] a = this.a;
    byte[] b = this.b;
    byte[] c = this.c;
    byte[] d = message;
    short k = quotient((short) -1, (short) -1, (short) -1, (short) 1, n);
    short sum = 0;
    short i = (short) (modulus.length - 1);
    do {
      sum =
          (short)
              ((sum >> 8)
                  + (d[i] & 0xFF)
                  - (a[i] & 0xFF)
                  - (b[i] & 0xFF)
                  - (c[i] & 0xFF)
                  - k * (n[i] & 0xFF));
      a[i] = (byte) sum;
      i--;
    } while (i >= 0);
    correct(a, sum, n);
  }

  /**
   * floor(s / n) for s = fa·a + fb·b + fc·c + fd·d, which lies between -3n and 3n. It is one too
   * high if s falls just short of a multiple of n, and never too low. There is no branch.
   */
  private short quotient(short fa, short fb, short fc, short fd, byte[] n) {
    byte[] a = this.a;
    byte[] b = this.b;
    byte[] c = this.c;
    byte[] d = message;

    // The multiple of n nearest to s, going by the top byte: count the halfway points below s.
    short top =
        (short) (fa * (a[0] & 0xFF) + fb * (b[0] & 0xFF) + fc * (c[0] & 0xFF) + fd * (d[0] & 0xFF));
    short unit = (short) (n[0] & 0xFF);
    short nearest = -3;
    short excess = (short) (-2 * top - 5 * unit);
    for (short i = 0; i < 6; i++) {
      nearest -= (short) (excess >> 15);
      excess += (short) (2 * unit);
    }

    // The sign of s - nearest·n, going by the top bytes and rounded up.
    short sum = SLACK << 8;
    for (short i = TOP_BYTES - 1; i >= 0; i--) {
      sum =
          (short)
              ((sum >> 8)
                  + fa * (a[i] & 0xFF)
                  + fb * (b[i] & 0xFF)
                  + fc * (c[i] & 0xFF)
                  + fd * (d[i] & 0xFF)
                  - nearest * (n[i] & 0xFF));
    }
    return (short) (nearest + (sum >> 15));
  }

  /** The branch is taken for about one in 2^59 random sums; it makes the product exact for all. */
  private void correct(byte[] x, short lastSum, byte[] n) {
    if (lastSum < 0) {
      // Bytes.add, written out to spare the deepest stack a frame.
      short sum = 0;
      for (short i = (short) (modulus.length - 1); i >= 0; i--) {
        sum = (short) ((sum >> 8) + (x[i] & 0xFF) + (n[i] & 0xFF));
        x[i] = (byte) sum;
      }
    }
  }
}
