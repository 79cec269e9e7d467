package org.veilcard.cli.card;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.veilcard.card.Card;
import org.veilcard.cli.common.CardOptions;
import org.veilcard.cli.common.Connection;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.Subcommand;
import org.veilcard.cli.common.Text;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Sends raw commands. */
@Command(
    name = "apdu",
    description = "Select the application, send APDUs as they are, and print each reply.",
    footer = "%nExample: veilcard apdu --card my.card 80CA00000100")
public final class ApduCommand extends Subcommand {
  private static final int HEADER_BYTES = 4;

  @Parameters(
      arity = "1..*",
      paramLabel = "HEX",
      description = "One command APDU; spaces and colons are ignored.")
  private List<String> typed;

  @Mixin private CardOptions target;

  @Override
  protected void run() throws IOException {
    List<byte[]> commands = new ArrayList<>();
    for (String hex : typed) {
      commands.add(parse(hex, commands.size() + 1));
    }
    List<String> replies = new ArrayList<>();
    try (Connection connection = target.open(io())) {
      Card.connect(connection);
      for (byte[] command : commands) {
        String reply = Text.hex(connection.transmit(command).response());
        replies.add(reply);
        if (!io().json()) {
          io().print(reply);
        }
      }
    }
    io().result(replies, "");
  }

  /** Errors give the position and not the text, which may hold a PIN. */
  private static byte[] parse(String typed, int position) {
    String hex = typed.replaceAll("(?i)\\b0x|[\\h\\v:,]", "");
    if (!hex.matches("\\p{XDigit}*") || hex.length() % 2 != 0 || hex.length() < 2 * HEADER_BYTES) {
      throw Failure.usage(
          "APDU "
              + position
              + " is not 4 or more bytes in hex. Write it as one argument, like 80CA00000100.");
    }
    return HexFormat.of().parseHex(hex);
  }
}
