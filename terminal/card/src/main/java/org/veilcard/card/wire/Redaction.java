package org.veilcard.card.wire;

import java.util.Arrays;
import java.util.stream.Stream;

/** Keeps PINs and keys out of traces and transcripts. */
public final class Redaction {
  private static final int SHORT_HEADER = 5;
  private static final int EXTENDED_HEADER = 7;

  private Redaction() {}

  /** How many bytes at the start of a command APDU may be shown. */
  public static int publicLength(byte[] apdu) {
    if (apdu.length <= SHORT_HEADER || !carriesSecret(apdu[1] & 0xFF)) {
      return apdu.length;
    }
    return Math.min(apdu.length, apdu[4] == 0 ? EXTENDED_HEADER : SHORT_HEADER);
  }

  /** A command APDU with zeros in place of what may not be shown. */
  public static byte[] masked(byte[] apdu) {
    return Arrays.copyOf(Arrays.copyOf(apdu, publicLength(apdu)), apdu.length);
  }

  /** Whether the data of this instruction hold a PIN or a key. */
  public static boolean carriesSecret(int ins) {
    return Stream.of(
            Instruction.VERIFY,
            Instruction.CHANGE_PIN,
            Instruction.UNBLOCK,
            Instruction.PERSONALISE,
            Instruction.SET_KEY)
        .anyMatch(instruction -> instruction.ins() == ins);
  }
}
