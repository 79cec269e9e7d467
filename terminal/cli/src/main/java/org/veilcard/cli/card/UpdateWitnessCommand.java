package org.veilcard.cli.card;

import java.io.IOException;
import java.nio.file.Path;
import org.veilcard.card.Result;
import org.veilcard.cli.common.AccessOptions;
import org.veilcard.cli.common.CardTime;
import org.veilcard.cli.common.Subcommand;
import org.veilcard.cli.common.Text;
import org.veilcard.cli.common.Visit;
import org.veilcard.credentials.PublicIssuer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "update-witness",
    description = "Apply an issuer's revocations, so that the card can again prove it is not one.")
final class UpdateWitnessCommand extends Subcommand {
  @Option(
      names = "--issuer",
      required = true,
      paramLabel = "DIR",
      description = "The issuer folder, or its public half.")
  private Path folder;

  @Mixin private AccessOptions access;

  @Override
  protected void run() throws IOException {
    PublicIssuer issuer = PublicIssuer.open(folder);
    try (Visit visit = access.timedVisit(io())) {
      Result<Integer> steps = visit.asUser().updateWitness(issuer);
      CardTime time = new CardTime(steps.transcript(), visit.connection().source());
      String name = issuer.type().name();
      io().result(
              Text.object("name", name, "applied", steps.value(), "timing", time.json()),
              steps.value() == 0
                  ? "The witness of '%s' is up to date.".formatted(name)
                  : "Applied %s of '%s'.\n".formatted(Text.count(steps.value(), "revocation"), name)
                      + Text.row("Card time", time.text()));
    }
  }
}
