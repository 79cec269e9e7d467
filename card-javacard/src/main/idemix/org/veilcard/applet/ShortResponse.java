package org.veilcard.applet;

import javacard.framework.Util;

/** r = mask + c·x for a secret x of up to 32 bytes, from one cube and one addition at the tap. */
final class ShortResponse extends CubePlacement {
  ShortResponse(Parts parts) {
    super(parts);
  }

  /** The index at which a window of this width starts. */
  static short start(short width) {
    return (short) (LAST + 1 - width);
  }

  /** Turns the mask, in c's window, into mask - window((T + X)^3), in signed digits. Uses b. */
  void seal(short width) {
    ring.cube(a, b);
    SignedDigits.convertWithout(c, b, start(width), LAST);
  }

  /**
   * Turns a sealed mask in the message buffer into r plus the terms in c, and returns where it
   * ends. Uses b and c.
   */
  short respond(short offset, short width) {

    byte[] k = c;
    short start = (short) (LAST + 1 - width);
    Util.arrayCopyNonAtomic(message, offset, k, start, width);
    ring.cube(a, b);
    SignedDigits.add(k, b, start, LAST);
    return Util.arrayCopyNonAtomic(k, start, message, offset, width);
  }
}
