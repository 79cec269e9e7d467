package org.veilcard.applet;

import javacard.framework.Util;
import javacard.security.RSAPublicKey;

/**
 * Products of integers, read out of cubes modulo N = 3·2^2046 - 1.
 *
 * <p>In this ring 1/12 is the single bit 2^2044, and with t = 1/12
 *
 * <pre>G(u) = (u + t)^3 - (u - t)^3 = u^2 / 2 + constant.</pre>
 *
 * <p>So for u = z + Y + 1, G(u) - G(z + 1) = z·Y + (Y^2 / 2 + Y). Here Y = 256·y, and z is x
 * shifted past it. Both are put in place and never added, so the only bytecode pass is the
 * subtraction. The bracket stays at the bottom, and x·y appears above it.
 *
 * <p>Byte <em>positions</em> count from the low end: position p has the index 255 - p.
 */
final class CubeRing extends RamClient {
  static final short LENGTH = 256;
  static final short LAST = LENGTH - 1;

  private static final byte[] THREE = {3};
  private static final byte TOP_OF_N = (byte) 0xBF;

  // t = 10 00 .. 00, and -t = B0 00 .. 00 - 1.
  private static final byte TOP_OF_PLUS_T = 0x10;
  private static final byte TOP_OF_MINUS_T = (byte) 0xB0;

  private final RsaEngine engine = new RsaEngine(LENGTH);
  private final RSAPublicKey key = engine.newPublicKey();
  private boolean loaded;

  CubeRing(Ram ram) {
    super(ram);
  }

  /** Initialises the key, once for the life of the card. Uses a. */
  void load() {
    if (!loaded) {
      Util.arrayFillNonAtomic(a, (short) 0, LENGTH, (byte) 0xFF);
      a[0] = TOP_OF_N;
      key.setModulus(a, (short) 0, LENGTH);
      key.setExponent(THREE, (short) 0, (short) THREE.length);
      engine.use(key);
      loaded = true;
    }
  }

  /** result = x^3 mod N, for x below N. */
  void cube(byte[] x, byte[] result) {
    engine.run(x, (short) 0, result);
  }

  /** With z + Y in a, whose first and last bytes are free: b - a = G(z + Y + 1) mod N. */
  void cubePair() {
    byte[] a = this.a;
    a[0] = TOP_OF_PLUS_T;
    a[LAST] = 1;
    engine.run(a, (short) 0, b);
    a[0] = TOP_OF_MINUS_T;
    a[LAST] = 0;
    engine.run(a, (short) 0, a);
  }
}
