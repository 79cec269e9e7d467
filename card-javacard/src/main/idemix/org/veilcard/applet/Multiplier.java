package org.veilcard.applet;

import javacard.framework.Util;

/**
 * Exact products of a long integer and a short one. The steps depend on the lengths alone. On the
 * route of cubes, the notation is that of {@link CubePair}.
 */
final class Multiplier extends Component {
  /**
   * Added to the byte below the product. That byte is at most 128, and leaving out the bytes below
   * it is off by at most 2, so the carry into the product is always right.
   */
  private static final byte ROUNDING = 64;

  private final CubeRing ring;

  Multiplier(Parts parts) {
    super(parts);
    ring = parts.ring;
  }

  /**
   * Replaces x, which lies at the offset in the message buffer, by the xLength + yLength bytes of
   * x·y. y starts at index 0 and has at most 64 bytes. Uses a, b and c.
   */
  void multiply(short offset, short xLength, byte[] y, short yLength) {
    Bytes.clear(message, (short) (offset + xLength), yLength);
    if (persistent.hasRoute(Persistent.CUBED_PRODUCTS)) {
      byCubes(offset, xLength, y, yLength);
    } else {
      bySchoolbook(offset, xLength, y, yLength);
    }
  }

  // Both routes eat x from its low end. What follows the uneaten part is the product so far, and
  // its top yLength bytes are added to the product of the next piece.

  private void byCubes(short offset, short xLength, byte[] y, short yLength) {
    byte[] message = this.message;
    byte[] sum = c;
    // Y^2 / 2 + Y ends in the byte at position 2·yLength + 1, where x is put.
    short guard = (short) (CubeRing.LAST - 1 - 2 * yLength);
    short longestPiece = (short) (guard - 1 - yLength);

    while (xLength > 0) {
      short length = Bytes.min(xLength, longestPiece);
      xLength -= length;
      short piece = (short) (offset + xLength);
      short first = (short) (guard - length - yLength);

      Bytes.clear(sum);
      Util.arrayCopyNonAtomic(
          message, (short) (piece + length), sum, (short) (guard - yLength), yLength);
      sum[guard] = ROUNDING;

      place(piece, length, guard);
      CubePair.compute(ring);
      SignedDigits.convertWithDifference(sum, a, b, first, guard);

      place(piece, length, guard);
      Util.arrayCopyNonAtomic(y, (short) 0, a, (short) (CubeRing.LAST - yLength), yLength);
      CubePair.compute(ring);
      SignedDigits.addDifference(sum, b, a, first, guard, (short) 0);

      Util.arrayCopyNonAtomic(sum, first, message, piece, (short) (length + yLength));
    }
  }

  private void place(short piece, short length, short lastIndex) {
    Bytes.clear(a);
    Util.arrayCopyNonAtomic(message, piece, a, (short) (lastIndex + 1 - length), length);
  }

  /** As {@link #multiply}, with zeros after x. It is the quicker way for a few bytes of each. */
  void bySchoolbook(short offset, short xLength, byte[] y, short yLength) {
    byte[] x = message;
    for (short row = (short) (offset + xLength - 1); row >= offset; row--) {
      short digit = (short) (x[row] & 0xFF);
      short carry = 0;
      short i = (short) (row + yLength);
      for (short j = (short) (yLength - 1); j >= 0; j--) {
        // At most 65,535, which fits a short read as unsigned.
        short sum = (short) (digit * (y[j] & 0xFF) + (x[i] & 0xFF) + carry);
        x[i] = (byte) sum;
        carry = (short) ((sum >> 8) & 0xFF);
        i--;
      }
      x[row] = (byte) carry;
    }
  }
}
