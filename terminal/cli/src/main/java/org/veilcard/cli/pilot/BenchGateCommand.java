package org.veilcard.cli.pilot;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.veilcard.cli.common.Text;
import org.veilcard.ticketing.setup.Pilot;
import org.veilcard.ticketing.simulation.GateBenchmark;
import org.veilcard.ticketing.simulation.GateBenchmark.GateCost;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "bench-gate",
    description = "Measure this computer as a gate, from the card's proof to \"open\".")
final class BenchGateCommand extends FolderCommand {
  @Option(
      names = "--taps",
      paramLabel = "N",
      description = "How many taps with each ticket (${DEFAULT-VALUE}).")
  private int taps = 200;

  @Option(
      names = "--reported",
      paramLabel = "N",
      description = "How many cards are reported lost (${DEFAULT-VALUE}).")
  private int reported = 1000;

  @Override
  protected void run() throws IOException {
    GateBenchmark benchmark = new GateBenchmark(taps, reported);
    Pilot pilot = pilot();
    List<GateCost> costs;
    try (Scratch scratch = scratch()) {
      costs = benchmark.run(pilot, scratch.path());
    }
    List<Map<String, Object>> json = new ArrayList<>();
    StringBuilder text =
        new StringBuilder("ticket    CPU ms   with the disk   CPU of the first tap   (measured)\n");
    for (GateCost cost : costs) {
      String ticket = cost.ticket().name().toLowerCase(Locale.ROOT);
      Map<String, Object> row = Text.object("ticket", ticket, "cpu_ms", cost.cpuMs());
      row.put("elapsed_ms", cost.elapsedMs());
      row.put("first_cpu_ms", cost.firstCpuMs());
      json.add(row);
      text.append(String.format(Locale.ROOT, "%-6s %9.1f %15.1f %22.1f%n", row.values().toArray()));
    }
    io().result(json, text.toString());
  }
}
