package org.veilcard.cli.pilot;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.time.InstantSource;
import java.util.List;
import java.util.Locale;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.Text;
import org.veilcard.ticketing.Storage;
import org.veilcard.ticketing.gate.Gate;
import org.veilcard.ticketing.gate.GateFolder;
import org.veilcard.ticketing.gate.SyncBenchmark;
import org.veilcard.ticketing.office.Database;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.setup.Pilot;
import org.veilcard.ticketing.web.OfficeServer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "bench-sync",
    description = "Measure the sync of a long journal into a scratch SQLite database.")
final class BenchSyncCommand extends FolderCommand {
  private static final int MAX_RECORDS = 20_000_000;

  @Option(
      names = "--records",
      paramLabel = "N",
      description = "The journal's length (${DEFAULT-VALUE}).")
  private int records = 1_000_000;

  @Override
  protected void run() throws IOException {
    if (records < 1 || records > MAX_RECORDS) {
      throw Failure.usage("--records is 1 to " + MAX_RECORDS + ", not " + records + ".");
    }
    Pilot pilot = pilot();
    List<SyncBenchmark.Checkpoint> checkpoints;
    try (Scratch scratch = scratch();
        Database database =
            Database.sqlite(Storage.createFolder(scratch.path()).resolve("office.db"))) {
      Office office = new Office(pilot, database, InstantSource.system());
      String station = pilot.tariff().stations().get(0).id();
      try (OfficeServer server = new OfficeServer(office, OfficeServer.Address.loopback(0));
          Gate gate =
              new Gate(
                  GateFolder.create(
                      scratch.path().resolve("gate"), office, "bench", station, server.uri(), ""),
                  InstantSource.system())) {
        checkpoints = SyncBenchmark.run(gate, records);
      }
    }
    io().result(
            checkpoints.stream()
                .map(
                    c ->
                        Text.object(
                            "records",
                            c.records(),
                            "seconds",
                            c.seconds(),
                            "cpu_seconds",
                            c.cpuSeconds(),
                            "heap_mb",
                            c.heapMegabytes()))
                .toList(),
            "   records   seconds     CPU s   heap MB   (measured, gate and office together)\n"
                + checkpoints.stream()
                    .map(
                        c ->
                            String.format(
                                Locale.ROOT,
                                "%10d %9.1f %9.1f %9.1f%n",
                                c.records(),
                                c.seconds(),
                                c.cpuSeconds(),
                                c.heapMegabytes()))
                    .collect(joining()));
  }
}
