package org.veilcard.simulator.spi;

import java.util.Optional;

/**
 * The lengths of a command APDU, by ISO 7816-4.
 *
 * @param nc the number of data bytes
 * @param ne the most bytes expected in reply, or 0 without an Le field
 */
public record CommandApdu(boolean extended, int nc, int ne) {
  private static final int HEADER = 4;

  /** Empty if the length fields do not add up to the command's length. */
  public static Optional<CommandApdu> parse(byte[] command) {
    if (command.length <= HEADER) {
      return Optional.of(new CommandApdu(false, 0, 0)).filter(apdu -> command.length == HEADER);
    }
    boolean extended = command[HEADER] == 0 && command.length >= HEADER + 3;
    int width = extended ? 2 : 1;
    int body = extended ? HEADER + 3 : HEADER + 1;
    int first = number(command, body - width, width);
    if (command.length == body) {
      return Optional.of(new CommandApdu(extended, 0, expected(first, width)));
    }
    int rest = command.length - body - first;
    if (first == 0 || (rest != 0 && rest != width)) {
      return Optional.empty();
    }
    int ne = rest == 0 ? 0 : expected(number(command, body + first, width), width);
    return Optional.of(new CommandApdu(extended, first, ne));
  }

  /** Where the data starts. */
  public int dataOffset() {
    return extended ? HEADER + 3 : HEADER + 1;
  }

  private static int number(byte[] bytes, int offset, int width) {
    int first = bytes[offset] & 0xFF;
    return width == 1 ? first : first << 8 | (bytes[offset + 1] & 0xFF);
  }

  private static int expected(int le, int width) {
    return le == 0 ? 1 << (8 * width) : le;
  }
}
