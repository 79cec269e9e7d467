package org.veilcard.cli.pilot;

import java.io.IOException;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.Text;
import org.veilcard.hosting.Listener;
import org.veilcard.ticketing.PilotFiles;
import org.veilcard.ticketing.database.Database;
import org.veilcard.ticketing.gate.FareGate;
import org.veilcard.ticketing.gate.SyncBenchmark;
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
            Database.sqlite(PilotFiles.createFolder(scratch.path()).resolve("office.db"))) {
      Office office = new Office(pilot.forTrial(), database, InstantSource.system());
      String station = office.tariff().stations().get(0).id();
      try (OfficeServer server = new OfficeServer(office, Listener.loopback(0));
          FareGate gate =
              new FareGate(
                  office.addGate(
                      scratch.path().resolve("gate"), "bench", station, server.uri(), ""),
                  InstantSource.system())) {
        checkpoints = SyncBenchmark.run(gate, records);
      }
    }
    report(checkpoints);
  }

  private void report(List<SyncBenchmark.Checkpoint> checkpoints) {
    List<Map<String, Object>> json = new ArrayList<>();
    StringBuilder text =
        new StringBuilder(
            "   records   seconds     CPU s   heap MB   (measured, gate and office together)\n");
    for (SyncBenchmark.Checkpoint point : checkpoints) {
      Map<String, Object> row = Text.object("records", point.records(), "seconds", point.seconds());
      row.put("cpu_seconds", point.cpuSeconds());
      row.put("heap_mb", point.heapMegabytes());
      json.add(row);
      text.append(String.format(Locale.ROOT, "%10d %9.1f %9.1f %9.1f%n", row.values().toArray()));
    }
    io().result(json, text.toString());
  }
}
