package org.veilcard.applet;

/**
 * Two cubes in the {@link CubeRing}, whose difference holds a product of long integers.
 *
 * <p>In that ring 1/12 is the single bit 2^2044, and with t = 1/12
 *
 * <pre>G(u) = (u + t)^3 - (u - t)^3 = u^2 / 2 + constant.</pre>
 *
 * <p>So for u = z + Y + 1, G(u) - G(z + 1) = z·Y + (Y^2 / 2 + Y). Here Y = 256·y, and z is x
 * shifted past it. Both are put in place and never added, so the only bytecode pass is the
 * subtraction. The bracket stays at the bottom, and x·y appears above it.
 *
 * <p>Byte <em>positions</em> count from the low end: position p has the index 255 - p.
 */
final class CubePair {
  // t = 10 00 .. 00, and -t = B0 00 .. 00 - 1.
  private static final byte TOP_OF_PLUS_T = 0x10;
  private static final byte TOP_OF_MINUS_T = (byte) 0xB0;

  private CubePair() {}

  /** With z + Y in a, whose first and last bytes are free: b - a = G(z + Y + 1) mod N. */
  static void compute(CubeRing ring) {
    byte[] a = ring.a;
    RsaEngine engine = ring.engine;
    a[0] = TOP_OF_PLUS_T;
    a[CubeRing.LAST] = 1;
    engine.run(a, (short) 0, ring.b);
    a[0] = TOP_OF_MINUS_T;
    a[CubeRing.LAST] = 0;
    engine.run(a, (short) 0, a);
  }
}
