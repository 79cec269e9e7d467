package org.veilcard.cli.card;

import java.io.IOException;
import org.veilcard.cli.common.AccessOptions;
import org.veilcard.cli.common.Subcommand;
import org.veilcard.cli.common.Visit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "check",
    description = "Run a card's self-test, and report what its chip can do and gives away.")
final class CheckCommand extends Subcommand {
  @Option(names = "--admin", description = "Use the admin PIN.")
  private boolean admin;

  @Mixin private AccessOptions access;

  @Override
  protected void run() throws IOException {
    try (Visit visit = access.visit(io())) {
      if (!Personalisation.isBlank(visit.card())) {
        visit.gainInspection(admin);
      }
      Report report = new Report().identity(visit.card().info());
      Checkup checkup = Checkup.run(visit.card(), report);
      ChipIdentifiers.probe(visit.connection(), visit.card().info(), report);
      report.print(io());
      checkup.requirePassed();
    }
  }
}
