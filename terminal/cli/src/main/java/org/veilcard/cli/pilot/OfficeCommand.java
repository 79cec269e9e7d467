package org.veilcard.cli.pilot;

import java.io.IOException;
import java.nio.file.Files;
import java.time.InstantSource;
import java.util.function.Consumer;
import org.veilcard.cli.common.Text;
import org.veilcard.ticketing.database.Database;
import org.veilcard.ticketing.database.DatabaseMove;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.Trail;
import org.veilcard.ticketing.setup.Pilot;
import picocli.CommandLine.Mixin;

/** A command that works on the back office's database. */
abstract class OfficeCommand extends FolderCommand {
  @Mixin private DatabaseOption database;

  abstract void run(Office office) throws IOException, InterruptedException;

  /** The pilot whose office to open. */
  Pilot officePilot() {
    return pilot();
  }

  final boolean namesDatabase() {
    return database.place(io()).isPresent();
  }

  @Override
  protected final void run() throws IOException, InterruptedException {
    Pilot pilot = officePilot();
    String place = database.place(io()).orElse(pilot.databaseFile().toString());
    try (Database opened = Database.at(place)) {
      boolean onServer = Database.isUrl(place);
      if (onServer) {
        withOwnFile(pilot, own -> DatabaseMove.admit(own, opened, pilot.folder()));
      } else {
        DatabaseMove.requireInUse(opened);
      }
      boolean wasEmpty = opened.isEmpty();
      Office office = new Office(pilot, opened, InstantSource.system());
      warnOfTariff(office);
      run(office);
      if (onServer && wasEmpty) {
        withOwnFile(pilot, own -> DatabaseMove.admit(own, opened, pilot.folder()));
      }
    }
  }

  /** A slip in the tariff's files stops no command, but nobody should miss it. */
  void warnOfTariff(Office office) {
    office.tariffs().load().obstacles().stream()
        .findFirst()
        .ifPresent(
            cause ->
                io().warn(
                        "The tariff's files are not in force; see 'veilcard pilot check'. "
                            + Text.printable(cause)));
  }

  /** A copy of the folder for another instance may have come without the file. */
  private static void withOwnFile(Pilot pilot, Consumer<Database> check) {
    if (Files.exists(pilot.databaseFile())) {
      try (Database own = Database.sqlite(pilot.databaseFile())) {
        check.accept(own);
      }
    }
  }

  /** Enters what this command has done in the audit trail. */
  static void record(Office office, String action, String detail) {
    office.trail().record(Trail.COMMAND_LINE, action, detail);
  }
}
