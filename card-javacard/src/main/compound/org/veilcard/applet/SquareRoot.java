package org.veilcard.applet;

import javacard.framework.Util;

/**
 * d and r with 2^840·g = d² + r and 0 ≤ r ≤ 2d, for a secret g below 2^64. Every g takes the same
 * steps.
 *
 * <p>A root taken bit by bit needs 452 passes, where the {@link Multiplier} does a product in two.
 * So this is Newton's iteration for the reciprocal root, which needs no division. With g·4^j =
 * 2^64·A and 1/4 ≤ A < 1, the fraction Y tends to 1/(2√A) under
 *
 * <pre>Y = Y·(3/2 - 2·A·Y²)</pre>
 *
 * <p>and doubles its right bits each time. It comes from below, and all rounding is downwards, so
 * it stays under 1. In the end √g = g·2^j·Y / 2^31. For g = 0, Y is meaningless but that still
 * holds.
 */
final class SquareRoot extends Component {
  static final short INPUT_LENGTH = 8;

  /** The length of d and of r. */
  static final short LENGTH = 57;

  // Places in the message buffer, behind the longest reply of an inequality. r has a byte for
  // its sign in front of it.
  static final short D = Ram.PARKING;
  static final short R = D + LENGTH + 1;

  /** Where the caller puts g. The 24 bytes in front of it are free too. */
  static final short INPUT = R + LENGTH + 24;

  /** 32·g·2^j, in nine bytes. */
  private static final short SCALED = INPUT + INPUT_LENGTH;

  private static final short SCALED_LENGTH = INPUT_LENGTH + 1;
  private static final short WORK = Ram.COMMAND;

  /** The lengths of Y. Its relative error falls from 2^-3.4 to 2^-461. */
  private static final byte[] PRECISIONS = {1, 2, 2, 3, 4, 8, 16, 30, 58};

  /** The longest Y for which schoolbook multiplication beats cubes. */
  private static final short SHORT = 8;

  private final Multiplier multiplier;

  SquareRoot(Parts parts) {
    super(parts);
    multiplier = new Multiplier(parts);
  }

  /** Uses a, b, c and the message buffer. */
  void extract() {
    byte[] message = this.message;
    normalise();

    // Y = 1.066 - 0.609·A is within 9 %. Y lives at the start of the buffer.
    message[0] = (byte) (273 - ((short) (78 * (message[INPUT] & 0xFF)) >> 7));
    short length = PRECISIONS[0];
    for (short step = 1; step < (short) PRECISIONS.length; step++) {
      refine(length, PRECISIONS[step]);
      length = PRECISIONS[step];
    }

    // The top of this product is d or d - 1.
    ram.move(SCALED, WORK, SCALED_LENGTH);
    multiply(WORK, SCALED_LENGTH, length);
    ExtraBytes.scale((short) 1, message, WORK, LENGTH, (short) 1);
    settle();
  }

  /** Shifts g left by 2j bits and its scaled copy by j: by 6 while they fit, and then by 2. */
  private void normalise() {
    byte[] message = this.message;
    message[SCALED] = 0;
    ram.move(INPUT, (short) (SCALED + 1), INPUT_LENGTH);
    ExtraBytes.scale((short) 32, message, SCALED, SCALED_LENGTH, (short) 0);
    for (short step = 0; step < 12; step++) {
      short bits = step < 10 ? (short) 3 : 1;
      short top = (short) ((message[INPUT] & 0xFF) >> (short) (8 - 2 * bits));
      short factor = (short) (1 + (Bytes.equalMask(top, (short) 0) & (short) ((1 << bits) - 1)));
      ExtraBytes.scale((short) (factor * factor), message, INPUT, INPUT_LENGTH, (short) 0);
      ExtraBytes.scale(factor, message, SCALED, SCALED_LENGTH, (short) 0);
    }
  }

  /** One iteration, from a Y of one length to the next. */
  private void refine(short length, short next) {
    ram.move(INPUT, WORK, INPUT_LENGTH);
    multiply(WORK, INPUT_LENGTH, length);
    multiply(WORK, (short) (INPUT_LENGTH + length), length);

    // A·Y² is cut short, so it is rounded up. The factor's integer byte goes in front.
    short units = ExtraBytes.scale((short) -2, message, WORK, next, (short) -2);
    short factor = WORK - 1;
    Util.setShort(message, factor, (short) (Util.makeShort((byte) units, message[WORK]) + 0x180));
    multiply(factor, (short) (1 + next), length);
    ram.move(WORK, (short) 0, next);
  }

  /**
   * With d or d + 1 in the work area: takes the remainder, and steps back if it is negative. That
   * is short enough to be found modulo 256^58, where 2^840·g is 0.
   */
  private void settle() {
    byte[] message = this.message;
    short wide = LENGTH + 1;
    ram.move(WORK, D, LENGTH);
    ram.move(WORK, (short) 0, LENGTH);
    multiply(WORK, LENGTH, LENGTH);
    ram.move((short) (WORK + LENGTH - 1), (short) (R - 1), wide);

    ExtraBytes.scale((short) -1, message, (short) (R - 1), wide, (short) 0);
    short over = (short) (message[R - 1] & 1);
    ExtraBytes.scale((short) 1, message, D, LENGTH, (short) -over);
    Bytes.combine((short) 1, message, R, (short) (2 * over), message, D, LENGTH, over);
  }

  /** Multiplies the number at the offset by the one at the start of the buffer. */
  private void multiply(short offset, short length, short yLength) {
    if (yLength <= SHORT) {
      Bytes.clear(message, (short) (offset + length), yLength);
      multiplier.bySchoolbook(offset, length, message, yLength);
    } else {
      multiplier.multiply(offset, length, message, yLength);
    }
  }
}
