package org.veilcard.applet;

import javacard.framework.Util;
import javacard.security.CryptoException;

/**
 * Finds out which tricks this chip's RSA engine takes, by known answers. A route that throws or
 * gives a wrong answer is replaced by its fallback. Where no route works, only the schemes that
 * need that operation are lost.
 */
final class EngineCheck extends Component {
  // What works on the routes taken. Each test has two bits: for 1024 bits, then for 2048.
  static final byte POWERS_1024 = 0x01;
  static final byte POWERS_2048 = 0x02;
  static final byte CUBES_1024 = 0x04;
  static final byte CUBES_2048 = 0x08;

  /** The {@link CubeRing} is right, or the routes do without it. */
  static final byte PRODUCTS = 0x10;

  private static final short BOTH_LENGTHS = POWERS_1024 | POWERS_2048;

  // A test is named by the bits of the routes that it decides.
  private static final byte POWER_ROUTES = Persistent.PUBLIC_POWERS | Persistent.SHORT_EXPONENTS;
  private static final byte CUBE_ROUTES = Persistent.PUBLIC_CUBES;
  private static final byte PRODUCT_ROUTES = Persistent.CUBED_PRODUCTS;

  /** The settings that each test tries, the best first. */
  private static final byte[] CHOICES = {
    0,
    Persistent.SHORT_EXPONENTS,
    Persistent.PUBLIC_POWERS,
    POWER_ROUTES,
    CUBE_ROUTES,
    0,
    PRODUCT_ROUTES,
    0
  };

  /**
   * With n the pattern below and x the same with the top byte 55: the low 16 bits of x^e mod n, at
   * 1024 bits and then at 2048. The first e is even and exceeds n.
   */
  private static final short[] ANSWERS = {
    (short) 0xCE19, 0x39E4, // e = 256^length - 2
    (short) 0xDEDC, 0x17CF, // e = 256^(length - 1) - 2
    (short) 0x8DD5, 0x4425 // e = 3
  };

  private static final short LONG_POWER = 0;
  private static final short SHORT_POWER = 2;
  private static final short CUBE = 4;

  /** The same for x^3 in the {@link CubeRing}. */
  private static final short RING_ANSWER = 0x751E;

  EngineCheck(Parts parts) {
    super(parts);
  }

  /** Returns what works, after choosing the routes if that is asked for. */
  byte run(boolean choose) {
    if (choose) {
      persistent.setRoute(Persistent.TRANSIENT_RSA_KEY, parts.modulus2048.hasTransientKey());
    }
    short powers = settle(POWER_ROUTES, (short) 0, (short) 4, choose);
    short cubes = settle(CUBE_ROUTES, (short) 4, (short) 6, choose);
    short products = settle(PRODUCT_ROUTES, (short) 6, (short) 8, choose);
    return (byte) (powers | cubes << 2 | (products == BOTH_LENGTHS ? PRODUCTS : 0));
  }

  /** Takes the first choice that passes at both lengths, or else the best, and returns its bits. */
  private short settle(byte test, short choice, short end, boolean choose) {
    byte[] status = this.status;
    byte bestRoutes = status[Persistent.ROUTES];
    short best = -1;
    do {
      if (choose) {
        status[Persistent.ROUTES] = (byte) ((bestRoutes & ~test) | CHOICES[choice]);
      }
      short passed = passes(test, parts.modulus1024) ? POWERS_1024 : 0;
      if (passes(test, parts.modulus2048)) {
        passed |= POWERS_2048;
      }
      if (passed > best) {
        best = passed;
        bestRoutes = status[Persistent.ROUTES];
      }
      choice++;
    } while (choose && best != BOTH_LENGTHS && choice < end);
    if (choose) {
      status[Persistent.ROUTES] = bestRoutes;
    }
    return best;
  }

  private boolean passes(byte test, Modulus modulus) {
    try {
      if (test == PRODUCT_ROUTES) {
        return modulus.length != CubeRing.LENGTH || ringWorks();
      }
      fillWithPattern(modulus.length);
      return test == POWER_ROUTES ? powersWork(modulus) : cubesWork(modulus);
    } catch (CryptoException refused) {
      return false;
    }
  }

  private boolean powersWork(Modulus modulus) {
    short last = (short) (modulus.length - 1);
    modulus.select(a);
    a[0] = 0x55;
    Util.arrayFillNonAtomic(b, (short) 0, last, (byte) 0xFF);
    b[last] = (byte) 0xFE;
    short answer = LONG_POWER;
    if (persistent.hasRoute(Persistent.SHORT_EXPONENTS)) {
      b[0] = 0;
      answer = SHORT_POWER;
    }
    modulus.power(a, (short) 0, b, a);
    if (!isAnswer(answer, modulus.length)) {
      return false;
    }

    // 2^12, where base, exponent and result all start with zeros.
    Bytes.clear(a);
    a[last] = 2;
    Bytes.clear(b);
    b[last] = 12;
    modulus.power(a, (short) 0, b, a);
    last--;
    return Bytes.leadingZeros(a, (short) 0, last) == last && Util.getShort(a, last) == 0x1000;
  }

  private boolean cubesWork(Modulus modulus) {
    modulus.selectWithCubes(a);
    a[0] = 0x55;
    modulus.startCubes(b);
    modulus.cube(a);
    return isAnswer(CUBE, modulus.length);
  }

  private boolean ringWorks() {
    if (!persistent.hasRoute(Persistent.CUBED_PRODUCTS)) {
      return true;
    }
    parts.ring.load();
    fillWithPattern(CubeRing.LENGTH);
    a[0] = 0x55;
    parts.ring.cube(a, a);
    return Util.getShort(a, (short) (CubeRing.LENGTH - 2)) == RING_ANSWER;
  }

  private boolean isAnswer(short answer, short length) {
    return Util.getShort(a, (short) (length - 2)) == ANSWERS[(short) (answer + (length >> 8))];
  }

  /** Puts an odd number with its top bit set into a. */
  private void fillWithPattern(short length) {
    byte[] x = a;
    for (short i = 0; i < length; i++) {
      x[i] = (byte) (i * 167 + 201);
    }
    x[(short) (length - 1)] |= 1;
  }
}
