package org.veilcard.applet;

import javacard.framework.Util;
import javacard.security.CryptoException;

/**
 * Finds out which tricks this chip's RSA engine takes, by known answers. A route that throws or
 * gives a wrong answer is replaced by its plain fallback.
 */
final class EngineCheck extends Component {
  // With n the pattern below and x the same with the top byte 55, the low 16 bits of
  // x^(256^length - 2) mod n and of x^3 mod n. That exponent is even and exceeds n.
  private static final short POWER_1024 = (short) 0xCE19;
  private static final short CUBE_1024 = (short) 0x8DD5;
  private static final short POWER_2048 = 0x39E4;
  private static final short CUBE_2048 = 0x4425;

  private static final byte POWERS = 0;
  private static final byte CUBES = 1;
  private static final byte PRODUCTS = 2;

  /** Long enough for the multiplier to take it in two pieces. */
  private static final short FACTOR_LENGTH = 160;

  EngineCheck(Parts parts) {
    super(parts);
  }

  /** Whether the arithmetic is right, after choosing the routes if that is asked for. */
  boolean run(boolean choose) {
    if (choose) {
      parts.persistent.setRoute(Persistent.TRANSIENT_RSA_KEY, parts.modulus2048.hasTransientKey());
    }
    return settle(POWERS, Persistent.PUBLIC_POWERS, false, choose)
        && settle(CUBES, Persistent.PUBLIC_CUBES, true, choose)
        && settle(PRODUCTS, Persistent.CUBED_PRODUCTS, true, choose);
  }

  private boolean settle(byte test, byte route, boolean preferred, boolean choose) {
    if (choose) {
      parts.persistent.setRoute(route, preferred);
      if (passes(test)) {
        return true;
      }
      parts.persistent.setRoute(route, !preferred);
    }
    return passes(test);
  }

  private boolean passes(byte test) {
    try {
      switch (test) {
        case POWERS:
          return powersWork(parts.modulus1024, POWER_1024)
              && powersWork(parts.modulus2048, POWER_2048);
        case CUBES:
          return cubesWork(parts.modulus1024, CUBE_1024) && cubesWork(parts.modulus2048, CUBE_2048);
        default:
          return productsWork();
      }
    } catch (CryptoException refused) {
      return false;
    }
  }

  private boolean powersWork(Modulus modulus, short answer) {
    short last = (short) (modulus.length - 1);
    byte[] x = ram.a;
    byte[] exponent = ram.b;
    fillWithPattern(x, modulus.length);
    modulus.select(x);
    x[0] = 0x55;
    Util.arrayFillNonAtomic(exponent, (short) 0, last, (byte) 0xFF);
    exponent[last] = (byte) 0xFE;
    modulus.power(x, (short) 0, exponent, x);
    if (Util.getShort(x, (short) (last - 1)) != answer) {
      return false;
    }

    // 2^12, where base, exponent and result all start with zeros.
    Bytes.clear(x);
    x[last] = 2;
    Bytes.clear(exponent);
    exponent[last] = 12;
    modulus.power(x, (short) 0, exponent, x);
    last--;
    return Bytes.leadingZeros(x, (short) 0, last) == last && Util.getShort(x, last) == 0x1000;
  }

  private boolean cubesWork(Modulus modulus, short answer) {
    byte[] x = ram.a;
    fillWithPattern(x, modulus.length);
    modulus.selectWithCubes(x);
    x[0] = 0x55;
    modulus.startCubes(ram.b);
    modulus.cube(x);
    return Util.getShort(x, (short) (modulus.length - 2)) == answer;
  }

  /** Checks x·y modulo a small prime, which any wrong byte is likely to upset. */
  private boolean productsWork() {
    if (parts.persistent.hasRoute(Persistent.CUBED_PRODUCTS)) {
      parts.ring.load();
    }
    byte[] x = ram.message;
    byte[] y = ram.kept;
    fillWithPattern(x, FACTOR_LENGTH);
    fillWithPattern(y, Ram.HASH_LENGTH);
    short prime = 127;
    short expected =
        (short)
            (Bytes.remainder(x, (short) 0, FACTOR_LENGTH, prime)
                * Bytes.remainder(y, (short) 0, Ram.HASH_LENGTH, prime));
    parts.multiplier.multiply((short) 0, FACTOR_LENGTH, y, Ram.HASH_LENGTH);
    short length = FACTOR_LENGTH + Ram.HASH_LENGTH;
    return Bytes.remainder(x, (short) 0, length, prime) == (short) (expected % prime);
  }

  /** An odd number with its top bit set. */
  private static void fillWithPattern(byte[] x, short length) {
    for (short i = 0; i < length; i++) {
      x[i] = (byte) (i * 167 + 201);
    }
    x[(short) (length - 1)] |= 1;
  }
}
