package org.veilcard.cli.pilot;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Map;
import org.veilcard.ticketing.PilotFiles;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.Trail;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "riders",
    description = "Hand over or erase what is kept about a rider.",
    subcommands = {RidersCommand.Export.class, RidersCommand.Erase.class})
final class RidersCommand {
  @Command(name = "export", description = "Print all that is kept about a rider, as JSON.")
  static final class Export extends OfficeCommand {
    @Parameters(index = "1", paramLabel = "RIDER")
    private String rider;

    @Override
    void run(Office office) {
      byte[] json = PilotFiles.encode(office.riderData().export(rider, Trail.COMMAND_LINE));
      io().out().print(new String(json, UTF_8));
      io().out().flush();
    }
  }

  @Command(
      name = "erase",
      description = "Forget a rider. Their sales stay in the books, linked to nobody.")
  static final class Erase extends OfficeCommand {
    @Parameters(index = "1", paramLabel = "RIDER")
    private String rider;

    @Option(names = "--yes", description = "Do not ask.")
    private boolean yes;

    @Override
    void run(Office office) throws IOException {
      if (!yes) {
        io().confirm(office.riderData().consequences(rider) + " Go on?", "--yes");
      }
      office.riderData().erase(rider, Trail.COMMAND_LINE);
      io().result(
              Map.of("erased", rider),
              rider + " is erased. Earlier backups, and your lists and letters, still name them.");
    }
  }
}
