package org.veilcard.bench.manual;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.veilcard.bench.flows.FlowBenchmark;
import org.veilcard.bench.flows.FlowTables;
import org.veilcard.bench.flows.FlowTime;
import org.veilcard.bench.flows.LoadBenchmark;
import org.veilcard.bench.render.PageBlocks;
import org.veilcard.credentials.Scheme;

/**
 * Measures the wallet and the server, and writes their tables. {@code make bench-server} runs it.
 */
public final class ServerManual {
  private static final int RUNS = 10;
  private static final int PRESENTATIONS = 300;
  private static final int SOAK = 100_000;

  private ServerManual() {}

  /**
   * Takes the page, and then the parts to measure: {@code flows}, {@code rates}, {@code memory}.
   */
  public static void main(String[] args) throws IOException {
    Path page = Path.of(args[0]);
    for (String part : List.of(args).subList(1, args.length)) {
      String tables =
          switch (part) {
            case "flows" -> flows();
            case "rates" -> rates();
            case "memory" -> memory();
            default -> throw new IllegalArgumentException("There is no part called " + part + ".");
          };
      Files.writeString(page, PageBlocks.replace(Files.readString(page), part, tables));
    }
  }

  private static String flows() throws IOException {
    List<FlowTime> times = new ArrayList<>();
    for (Scheme scheme : FlowTables.USUAL_SCHEMES) {
      times.addAll(FlowBenchmark.run(scheme, 5, RUNS));
      times.addAll(FlowBenchmark.run(scheme, 10, RUNS));
    }
    return FlowTables.flows(times).markdown() + "\n" + FlowTables.besidePublished(times).markdown();
  }

  private static String rates() throws IOException {
    List<LoadBenchmark.Rate> rates = new ArrayList<>();
    for (Scheme scheme : FlowTables.USUAL_SCHEMES) {
      try (LoadBenchmark load = new LoadBenchmark(scheme)) {
        rates.addAll(load.rates(List.of(1, 50), PRESENTATIONS));
      }
    }
    return FlowTables.rates(rates).markdown();
  }

  private static String memory() throws IOException {
    try (LoadBenchmark load = new LoadBenchmark(Scheme.BBS)) {
      return FlowTables.memory(load.soak(SOAK)).markdown();
    }
  }
}
