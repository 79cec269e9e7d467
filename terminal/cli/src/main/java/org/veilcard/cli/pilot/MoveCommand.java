package org.veilcard.cli.pilot;

import java.time.InstantSource;
import java.util.Map;
import org.veilcard.cli.common.Failure;
import org.veilcard.ticketing.database.Database;
import org.veilcard.ticketing.database.DatabaseMove;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.setup.Pilot;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "move",
    description = "Move the pilot's data from DIR/office.db to an empty PostgreSQL database.")
final class MoveCommand extends FolderCommand {
  @Mixin private DatabaseOption database;

  @Override
  protected void run() {
    String url =
        database
            .place(io())
            .filter(Database::isUrl)
            .orElseThrow(
                () -> Failure.usage("Give the PostgreSQL URL in " + DatabaseOption.VARIABLE + "."));
    Pilot pilot = pilot();
    try (Database own = Database.at(pilot.databaseFile().toString());
        Database server = Database.at(url)) {
      DatabaseMove.move(own, server);
      OfficeCommand.record(
          new Office(pilot, server, InstantSource.system()), "Moved to PostgreSQL", "");
    }
    io().result(
            Map.of("moved", true),
            "The data is in PostgreSQL. Restart serve, and run every command, with that URL.\n"
                + pilot.databaseFile()
                + " takes no more changes. It still has the riders' data, so delete it once you have a new backup.");
  }
}
