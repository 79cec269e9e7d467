package org.veilcard.cli.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.veilcard.bench.flows.FlowTables;
import org.veilcard.bench.flows.LoadBenchmark;
import org.veilcard.bench.render.Grid;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.Subcommand;
import org.veilcard.cli.common.Text;
import org.veilcard.credentials.Scheme;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "server",
    description = "Measure how many presentations a server on this computer verifies each second.")
final class LoadCommand extends Subcommand {
  private static final int MOST_CLIENTS = 200;
  private static final int MOST_PRESENTATIONS = 10_000;
  private static final int LONGEST_SOAK = 10_000_000;

  @Mixin private FlowSchemes flowSchemes;

  @Option(
      names = "--clients",
      split = ",",
      paramLabel = "N",
      description = "Clients at once. Default: 1,50.")
  private List<Integer> clients = List.of(1, 50);

  @Option(
      names = "--presentations",
      paramLabel = "N",
      description = "In each run (${DEFAULT-VALUE}).")
  private int presentations = 300;

  @Option(
      names = "--soak",
      paramLabel = "N",
      description = "Instead, watch the memory over this many presentations.")
  private @Nullable Integer soak;

  @Override
  protected void run() throws IOException {
    if (clients.isEmpty()) {
      throw Failure.usage("--clients needs a number, such as 50.");
    }
    clients.forEach(count -> BenchOptions.requireRange("--clients", count, 1, MOST_CLIENTS));
    BenchOptions.requireRange("--presentations", presentations, 1, MOST_PRESENTATIONS);
    if (soak != null) {
      BenchOptions.requireRange("--soak", soak, 1, LONGEST_SOAK);
    }
    List<LoadBenchmark.Rate> rates = new ArrayList<>();
    List<LoadBenchmark.Memory> memory = new ArrayList<>();
    for (Scheme scheme : flowSchemes.schemes) {
      io().note("Presenting " + scheme + "...");
      try (LoadBenchmark load = new LoadBenchmark(scheme)) {
        if (soak == null) {
          rates.addAll(load.rates(clients, presentations));
        } else {
          memory.addAll(load.soak(soak));
        }
      }
    }
    Grid table = soak == null ? FlowTables.rates(rates) : FlowTables.memory(memory);
    io().result(
            Stream.concat(
                    rates.stream().map(LoadCommand::json), memory.stream().map(LoadCommand::json))
                .toList(),
            "Measured on this computer, over HTTP on loopback, with SQLite.\n\n" + table.text());
  }

  private static Map<String, Object> json(LoadBenchmark.Rate rate) {
    return Text.object(
        "scheme", rate.scheme().toString(),
        "clients", rate.clients(),
        "presentations", rate.presentations(),
        "per_second", rate.perSecond(),
        "server_cpu_ms", rate.serverCpuMs());
  }

  private static Map<String, Object> json(LoadBenchmark.Memory memory) {
    return Text.object(
        "scheme", memory.scheme().toString(),
        "presentations", memory.presentations(),
        "heap_mb", memory.heapMb(),
        "database_mb", memory.databaseMb());
  }
}
