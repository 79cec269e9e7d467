package org.veilcard.cli.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.veilcard.bench.compare.Comparison;
import org.veilcard.bench.compare.ComparisonPlan;
import org.veilcard.bench.compare.ComparisonReport;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.ProgressBar;
import org.veilcard.cli.common.Subcommand;
import org.veilcard.mechanisms.Mechanism;
import org.veilcard.mechanisms.catalog.Mechanisms;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Compares the selective-disclosure mechanisms on this computer, and on the modelled cards. */
@Command(
    name = "compare",
    description = {
      "Compare selective-disclosure mechanisms: times, sizes and properties.",
      "Times on this computer are measured, and those on a card are modelled."
    })
public final class CompareCommand extends Subcommand {
  private static final int MOST_RUNS = 1000;

  @Option(
      names = "--mechanisms",
      split = ",",
      paramLabel = "NAME",
      completionCandidates = MechanismNames.class,
      description = "${COMPLETION-CANDIDATES}. Default: all.")
  private List<String> mechanisms = Mechanisms.names();

  @Option(
      names = "--claims",
      split = "\\s*,\\s*",
      splitSynopsisLabel = ",",
      paramLabel = "N",
      description = "Numbers of claims, 1 to 100. Default: 1,10,100.")
  private List<Integer> claims = List.of(1, 10, 100);

  @Option(
      names = "--shares",
      split = "\\s*%?\\s*(,\\s*|$)",
      splitSynopsisLabel = ",",
      paramLabel = "PERCENT",
      description = "Shares of the claims to disclose, 0 to 100, rounded up. Default: 10,50,100.")
  private List<Integer> shares = List.of(10, 50, 100);

  @Option(
      names = "--runs",
      paramLabel = "N",
      description = "The least number of timed runs; a key gets at most 3. Default: 5.")
  private int runs = 5;

  @Option(
      names = "--safe-primes",
      description = "Search for the primes of each cl key, which can take minutes.")
  private boolean safePrimes;

  @Option(names = "--html", paramLabel = "FILE", description = "Write a report with charts.")
  private @Nullable Path html;

  @Option(names = "--csv", paramLabel = "FILE", description = "Write the rows as CSV.")
  private @Nullable Path csv;

  @Override
  protected void run() throws IOException {
    ComparisonPlan plan = plan();
    BenchOptions.requireWritable(html, csv);
    Comparison measured;
    ComparisonReport report = null;
    try (ProgressBar bar = io().progress("Comparing")) {
      measured = Comparison.measure(plan, (stage, share) -> bar.update(share, stage));
      if (html != null || !io().json()) {
        bar.update(1, "cards and properties");
        report = ComparisonReport.complete(measured);
      }
    }
    io().result(measured.fields(), report == null ? "" : report.text());
    if (csv != null) {
      BenchOptions.save(io(), csv, measured.csv());
    }
    if (html != null) {
      BenchOptions.save(io(), html, Objects.requireNonNull(report).html());
    }
  }

  private ComparisonPlan plan() {
    if (mechanisms.isEmpty() || claims.isEmpty() || shares.isEmpty()) {
      throw Failure.usage("--mechanisms, --claims and --shares each need a value, if given.");
    }
    claims.forEach(count -> BenchOptions.requireRange("--claims", count, 1, Mechanism.MOST_CLAIMS));
    shares.forEach(share -> BenchOptions.requireRange("--shares", share, 0, 100));
    BenchOptions.requireRange("--runs", runs, 1, MOST_RUNS);
    Map<String, Mechanism> chosen = new LinkedHashMap<>();
    mechanisms.stream().map(Mechanisms::named).forEach(each -> chosen.put(each.name(), each));
    return new ComparisonPlan(List.copyOf(chosen.values()), claims, shares, runs, safePrimes);
  }

  static final class MechanismNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Mechanisms.names().iterator();
    }
  }
}
