package org.veilcard.bench.calibration;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.IntFunction;

/**
 * Work for the calibration application in which one term of the price list stands out.
 *
 * @param terms that term, or several that always occur together, and so keep their proportions
 * @param operands what the application must hold first
 * @param command the APDU that does the work a given number of times
 * @param repeats false if the command ignores that number, and is timed whole
 */
record Experiment(
    List<String> terms, Operands operands, IntFunction<byte[]> command, boolean repeats) {
  private static final byte CLA = (byte) 0x80;
  private static final byte INS_REPEAT = 0x02;
  private static final byte INS_SEND = 0x06;

  /** An operation on {@code size} bytes, which the card repeats in a loop. */
  static Experiment loop(String term, int operation, int size) {
    return loop(List.of(term), Operands.MODULUS, operation, size);
  }

  static Experiment loop(List<String> terms, Operands operands, int operation, int size) {
    IntFunction<byte[]> command =
        count ->
            ByteBuffer.allocate(9)
                .put(
                    new byte[] {
                      CLA, INS_REPEAT, (byte) operation, (byte) operands.exponentBytes(), 4
                    })
                .putShort((short) size)
                .putShort((short) count)
                .array();
    return new Experiment(terms, operands, command, true);
  }

  /** A command on which the card does nothing but answer with that many bytes. */
  static Experiment reply(String term, int bytes) {
    return whole(term, new byte[] {CLA, INS_SEND, (byte) (bytes >> 8), (byte) bytes, (byte) bytes});
  }

  static Experiment whole(String term, byte[] command) {
    return new Experiment(List.of(term), Operands.MODULUS, count -> command, false);
  }
}
