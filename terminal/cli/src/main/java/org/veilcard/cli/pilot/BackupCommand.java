package org.veilcard.cli.pilot;

import java.nio.file.Path;
import java.util.Map;
import org.veilcard.ticketing.office.Office;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "backup",
    description = "Copy the keys, the tariff and the database, even while they are in use.")
final class BackupCommand extends OfficeCommand {
  @Parameters(
      index = "1",
      paramLabel = "OUT",
      description = "A new folder, for 'veilcard pilot restore'.")
  private Path out;

  @Override
  void run(Office office) {
    office.recovery().backUp(out);
    record(office, "Backup", out.toString());
    io().result(
            Map.of("folder", out.toString()),
            out + " holds the private keys and the riders' names. Keep it encrypted.");
  }
}
