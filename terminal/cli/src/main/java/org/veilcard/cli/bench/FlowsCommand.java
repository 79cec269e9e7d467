package org.veilcard.cli.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.veilcard.bench.flows.FlowBenchmark;
import org.veilcard.bench.flows.FlowTables;
import org.veilcard.bench.flows.FlowTime;
import org.veilcard.bench.render.Grid;
import org.veilcard.cli.common.Subcommand;
import org.veilcard.cli.common.Text;
import org.veilcard.credentials.Scheme;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "flows",
    description =
        "Time OpenID4VCI and OpenID4VP for issuer, wallet, card and verifier apart, with 80 %% disclosed.")
final class FlowsCommand extends Subcommand {
  private static final int MOST_RUNS = 1000;

  @Mixin private FlowSchemes flowSchemes;

  @Option(
      names = "--attributes",
      split = ",",
      paramLabel = "N",
      description = "Numbers of attributes. Default: 5,10.")
  private List<Integer> attributes = List.of(5, 10);

  @Option(
      names = "--runs",
      paramLabel = "N",
      description = "Timed runs, after as many to warm up (${DEFAULT-VALUE}).")
  private int runs = 10;

  @Override
  protected void run() throws IOException {
    BenchOptions.requireRange("--runs", runs, 1, MOST_RUNS);
    for (Scheme scheme : flowSchemes.schemes) {
      attributes.forEach(
          count -> BenchOptions.requireRange("--attributes", count, 1, scheme.mostAttributes()));
    }
    List<FlowTime> times = new ArrayList<>();
    for (Scheme scheme : flowSchemes.schemes) {
      io().note("Timing " + scheme + "...");
      for (int count : attributes) {
        times.addAll(FlowBenchmark.run(scheme, count, runs));
      }
    }
    String text =
        "Median ms. Computers: measured CPU time. Card: modelled J3R180 at 424 kbit/s, up to its slow end.\n\n"
            + FlowTables.flows(times).text();
    Grid published = FlowTables.besidePublished(times);
    if (!published.rows().isEmpty()) {
      text += "\nBeside the software wallets of " + FlowTables.SOURCE + ":\n\n" + published.text();
    }
    io().result(times.stream().map(FlowsCommand::json).toList(), text);
  }

  private static Map<String, Object> json(FlowTime time) {
    return Text.object(
        "scheme", time.scheme().toString(),
        "flow", time.flow(),
        "attributes", time.attributes(),
        "disclosed", time.disclosed(),
        "server_cpu_ms", time.serverMs(),
        "wallet_cpu_ms", time.walletMs(),
        "modelled_card_ms", time.cardMs(),
        "modelled_slow_card_ms", time.slowCardMs(),
        "payload_bytes", time.payloadBytes());
  }
}
