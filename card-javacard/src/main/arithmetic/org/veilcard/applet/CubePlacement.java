package org.veilcard.applet;

import javacard.framework.Util;

/**
 * Places a secret x of up to 32 bytes and the challenge c so that one cube holds their product.
 *
 * <p>In the {@link CubeRing}, let T = 2^1549, X = x·2^408 and Y = c·2^152. Then 6·T·X·Y = x·c·2^64,
 * and the other terms of (T + X + Y)^3 that hold both x and c lie above bit 711. So the window of
 * 81 bytes from bit 64 holds x·c, terms in x alone and terms in c alone. Sealing takes those in x
 * out of the mask, and the terminal takes out those in c.
 *
 * <p>The 64 bits under the window hold terms in c alone, but for the wrap modulo N in bit 0. That
 * depends on x, and carries into the window, for fewer than one challenge in 2^100.
 *
 * <p>The operand lives in a, from one response to the next.
 */
class CubePlacement extends Component {
  /** The index at which the window ends in a cube. */
  static final short LAST = CubeRing.LAST - 8;

  /** Where the caller puts x in a, as 32 bytes. */
  static final short SECRET = CubeRing.LENGTH - 51 - 32;

  private static final short CHALLENGE = CubeRing.LENGTH - 19 - 32;
  private static final short INDEX_OF_T = CubeRing.LAST - 193;
  private static final byte BYTE_OF_T = 0x20;

  final CubeRing ring;

  CubePlacement(Parts parts) {
    super(parts);
    ring = parts.ring;
  }

  /** Readies a for any number of cubes without c, from which masks are sealed. */
  final void startSealing() {
    Util.arrayFillNonAtomic(a, (short) 0, CubeRing.LENGTH, (byte) 0);
    a[INDEX_OF_T] = BYTE_OF_T;
  }

  /** Readies a for any number of cubes with c, from which responses are read. */
  final void startResponding() {
    startSealing();
    Util.arrayCopyNonAtomic(challenge, (short) 0, a, CHALLENGE, Ram.HASH_LENGTH);
  }
}
