package org.veilcard.cli.pilot;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.veilcard.card.HolderCode;
import org.veilcard.card.Transport;
import org.veilcard.cli.common.CardOptions;
import org.veilcard.cli.common.Subcommand;
import org.veilcard.cli.common.Text;
import org.veilcard.ticketing.PilotFiles;
import org.veilcard.ticketing.desk.Claim;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "claim",
    description =
        "For a rider, on a reader of their own: give a new card a loss code and a holder code that the operator never sees.")
final class ClaimCommand extends Subcommand {
  @Mixin private CardOptions card;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "FILE",
      description = "Where to keep the codes: a new file for each card.")
  private Path out;

  @Override
  protected void run() throws IOException {
    HolderCode first =
        HolderCode.parse(
            io().pins().secret("holder code from your letter", "VEILCARD_HOLDER_CODE"));
    String pin = io().pins().user();
    try (Transport transport = card.open(io())) {
      // The codes are on disk before the card has them, so no interruption can lose them.
      if (!Files.exists(out)) {
        PilotFiles.write(out, Claim.generate());
      }
      Claim claim = PilotFiles.read(out, Claim.class).applyTo(transport, first, pin);
      PilotFiles.write(out, claim);
      io().result(
              Text.object("loss_code", claim.lossCode(), "holder_code", claim.holderCode()),
              Text.row("Loss code", claim.lossCode())
                  + Text.row("Holder code", claim.holderCode())
                  + "Both are in %s. Tell the loss code to nobody until the card is lost.%n"
                      .formatted(out)
                  + "At your next visit, ask the desk to register it: that takes your PIN, and not the code.");
    }
  }
}
