package org.veilcard.cli.flash;

import java.io.IOException;
import java.util.List;

/** A call of gp failed. The message gives the cause that its output shows, and the next step. */
final class GpException extends IOException {
  private static final long serialVersionUID = 1;

  /** What PC/SC reports when a card stops answering in the middle of a command. */
  private static final String MUTE =
      "(?s).*SCARD_(E_NOT_TRANSACTED|W_UNRESPONSIVE_CARD|E_TIMEOUT|F_COMM_ERROR).*";

  private static final String OTHER_SIZE =
      "On a J3R180 this comes and goes with the size of the load file. Flash again; if it fails"
          + " twice, pad to another size (CAP_REMAINDER=178 make cap), and then try a smaller"
          + " profile.";

  private final boolean mute;

  private GpException(String message, boolean mute) {
    super(message);
    this.mute = mute;
  }

  /** Whether the card stopped answering. It needs a reset then, which gp does not send. */
  boolean cardIsMute() {
    return mute;
  }

  static GpException of(String action, List<String> output) {
    String all = String.join("\n", output);
    String said =
        output.stream()
            .filter(line -> line.matches("(?i).*(error|fail|could not|invalid|specify|SCARD_).*"))
            .findFirst()
            .orElse(output.isEmpty() ? "no output" : output.get(output.size() - 1))
            .replaceAll("\\p{XDigit}{24,}", "(key)");
    // Either side's cryptogram fails only under a wrong key.
    if (all.matches("(?is).*(cryptogram invalid|EXTERNAL AUTHENTICATE failed: 0x6(300|982)).*")) {
      return new GpException(
          "The card did not accept the GlobalPlatform key. It was tried once.\n"
              + "Do not guess: a few wrong keys lock the card for good. Ask its seller for the key.",
          false);
    }
    boolean mute = all.matches(MUTE);
    return new GpException(
        "gp %s failed: %s\n%s".formatted(action, said, advice(action, all, mute)), mute);
  }

  private static String advice(String action, String output, boolean mute) {
    boolean installing = action.equals("--create");
    if (mute) {
      return "The card stopped answering. "
          + (installing ? OTHER_SIZE : "Use a contact reader, or hold it still, and flash again.");
    }
    if (output.contains("Failed to open secure channel")) {
      return "This is no wrong key: the card did not get as far as checking one. It may be locked,"
          + " not yet initialised, or have another key version (GP_KEY_VERSION). Ask its seller.";
    }
    if (installing && output.contains("6F00")) {
      return OTHER_SIZE;
    }
    if (output.contains("6A84")) {
      return "The card has too little memory. Choose a smaller profile, or delete other applets.";
    }
    if (action.equals("--load") && output.matches("(?s).*(6A80|6438|6985).*")) {
      return "The card may lack Java Card 3.0.5, or limit a package's size. Give --cap the file"
          + " that ends in -3.0.4.cap and --profile its name, or choose a smaller profile.";
    }
    return "Nothing was retried. Mend the cause and flash again, which picks up a half-finished"
        + " install.";
  }
}
