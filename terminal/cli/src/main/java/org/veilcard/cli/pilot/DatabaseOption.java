package org.veilcard.cli.pilot;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.veilcard.cli.common.Io;
import picocli.CommandLine.Option;

/** Where the back office's database is, if not in the pilot's folder. */
final class DatabaseOption {
  static final String VARIABLE = "VEILCARD_DATABASE_URL";

  @Option(
      names = "--database",
      paramLabel = "URL",
      description =
          "A PostgreSQL URL, or an SQLite file, in place of DIR/office.db. Give a URL with a password in "
              + VARIABLE
              + ".")
  private @Nullable String database;

  Optional<String> place(Io io) {
    return Optional.ofNullable(database).or(() -> io.variable(VARIABLE));
  }
}
