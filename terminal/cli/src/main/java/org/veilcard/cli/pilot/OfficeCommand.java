package org.veilcard.cli.pilot;

import java.io.IOException;
import java.time.InstantSource;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.veilcard.cli.common.Text;
import org.veilcard.ticketing.database.Database;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.setup.Pilot;
import picocli.CommandLine.Option;

/** A command that works on the back office's database. */
abstract class OfficeCommand extends FolderCommand {
  static final String DATABASE_VARIABLE = "VEILCARD_DATABASE_URL";

  @Option(
      names = "--database",
      paramLabel = "URL",
      description =
          "A PostgreSQL URL, or an SQLite file, in place of DIR/office.db. Give a URL with a password in "
              + DATABASE_VARIABLE
              + ".")
  private @Nullable String database;

  abstract void run(Office office) throws IOException, InterruptedException;

  @Override
  protected final void run() throws IOException, InterruptedException {
    Pilot pilot = pilot();
    String place =
        Optional.ofNullable(database)
            .or(() -> io().variable(DATABASE_VARIABLE))
            .orElse(pilot.databaseFile().toString());
    try (Database opened = Database.at(place)) {
      Office office = new Office(pilot, opened, InstantSource.system());
      warnOfTariff(office);
      run(office);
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
}
