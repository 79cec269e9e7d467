package org.veilcard.cli.pilot;

import java.nio.file.Path;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "backup",
    description = "Copy the keys, the tariff and the SQLite database, even while they are in use.")
final class BackupCommand extends FolderCommand {
  @Parameters(
      index = "1",
      paramLabel = "OUT",
      description = "A new folder, which can then be used as DIR.")
  private Path out;

  @Override
  protected void run() {
    if (io().variable(OfficeCommand.DATABASE_VARIABLE).isPresent()) {
      io().warn("This copies DIR/office.db only. Back up PostgreSQL with pg_dump.");
    }
    pilot().backUp(out);
    io().result(
            Map.of("folder", out.toString()),
            out + " holds the private keys and the riders' names. Keep it encrypted.");
  }
}
