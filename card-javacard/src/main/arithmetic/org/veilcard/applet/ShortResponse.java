package org.veilcard.applet;

import javacard.framework.Util;

/**
 * r = mask + c·x for a secret x of up to 32 bytes, from one cube and one addition at the tap.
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
final class ShortResponse {
  /** The index at which the window ends in a cube. */
  static final short LAST = CubeRing.LAST - 8;

  /** Where the caller puts x in a, as 32 bytes. */
  static final short SECRET = CubeRing.LENGTH - 51 - 32;

  private static final short CHALLENGE = CubeRing.LENGTH - 19 - 32;
  private static final short INDEX_OF_T = CubeRing.LAST - 193;
  private static final byte BYTE_OF_T = 0x20;

  private final Ram ram;
  private final CubeRing ring;

  ShortResponse(Ram ram, CubeRing ring) {
    this.ram = ram;
    this.ring = ring;
  }

  /** The index at which a window of this width starts. */
  static short start(short width) {
    return (short) (LAST + 1 - width);
  }

  /** Readies a for any number of calls of {@link #seal}. */
  void startSealing() {
    Util.arrayFillNonAtomic(ram.a, (short) 0, CubeRing.LENGTH, (byte) 0);
    ram.a[INDEX_OF_T] = BYTE_OF_T;
  }

  /** Turns the mask, in c's window, into mask - window((T + X)^3), in signed digits. Uses b. */
  void seal(short width) {
    ring.cube(ram.a, ram.b);
    SignedDigits.convertWithout(ram.c, ram.b, start(width), LAST);
  }

  /** Readies a for any number of calls of {@link #respond}. */
  void startResponding() {
    startSealing();
    Util.arrayCopyNonAtomic(ram.challenge, (short) 0, ram.a, CHALLENGE, Ram.HASH_LENGTH);
  }

  /**
   * Turns a sealed mask in the message buffer into r plus the terms in c, and returns where it
   * ends. Uses b and c.
   */
  short respond(short offset, short width) {
    Ram ram = this.ram;
    byte[] k = ram.c;
    short start = (short) (LAST + 1 - width);
    Util.arrayCopyNonAtomic(ram.message, offset, k, start, width);
    ring.cube(ram.a, ram.b);
    SignedDigits.add(k, ram.b, start, LAST);
    return Util.arrayCopyNonAtomic(k, start, ram.message, offset, width);
  }
}
