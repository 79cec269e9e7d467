package org.veilcard.bench.peers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.veilcard.bench.compare.Comparison;
import org.veilcard.bench.compare.ComparisonPlan;
import org.veilcard.bench.compare.ComparisonReport;
import org.veilcard.bench.compare.HostTables;
import org.veilcard.bench.compare.PropertyTable;
import org.veilcard.bench.render.Grid;
import org.veilcard.bench.render.PageBlocks;
import org.veilcard.credentials.Scheme;
import org.veilcard.mechanisms.Mechanism;
import org.veilcard.mechanisms.catalog.Mechanisms;

/** Measures the figures of docs/choosing-a-scheme.md. {@code scripts/bench-host.sh} runs it. */
public final class HostBenchmark {
  private static final List<Integer> CLAIMS = List.of(10, 100);
  private static final int HALF = 50;
  private static final int RUNS = 5;

  private HostBenchmark() {}

  /** Takes zkryptium's program, gabi's, and the page to rewrite. */
  public static void main(String[] args) throws IOException {
    Path page = Path.of(args[2]);
    String text = Files.readString(page);
    Grid races = Race.table(race(Path.of(args[0]), Path.of(args[1])));
    System.out.print(races.text());
    System.out.println("Measured: CPU time on " + HostTables.machine() + ", half disclosed.");

    List<Mechanism> all = Mechanisms.names().stream().map(Mechanisms::named).toList();
    ComparisonReport report =
        ComparisonReport.complete(
            Comparison.measure(
                new ComparisonPlan(all, CLAIMS, List.of(HALF), RUNS, false),
                (stage, share) -> System.err.println("Comparing " + stage)));
    report.cards().leftOut().forEach(System.err::println);
    HostTables tables = new HostTables(report.host());
    PropertyTable properties = report.properties();
    text = PageBlocks.replace(text, "machine", "The machine: " + HostTables.machine() + ".\n");
    text = PageBlocks.replace(text, "peers", races.markdown());
    text = PageBlocks.replace(text, "presenting", tables.presenting().markdown());
    text = PageBlocks.replace(text, "issuing", tables.issuing().markdown());
    text = PageBlocks.replace(text, "cards", report.cards().grid().markdown());
    text =
        PageBlocks.replace(
            text,
            "properties",
            properties.grid().markdown() + "\n" + properties.numberedFindings());
    Files.writeString(page, text);
    System.out.println("Wrote " + page + ".");
  }

  private static List<Race> race(Path zkryptiumProgram, Path gabiProgram) throws IOException {
    List<Race> races = new ArrayList<>();
    try (PeerProgram zkryptium = new PeerProgram("zkryptium", zkryptiumProgram);
        PeerProgram gabi = new PeerProgram("gabi", gabiProgram)) {
      System.err.println("Timing BBS");
      CLAIMS.forEach(claims -> races.addAll(new BbsRaces(claims).against(zkryptium)));
      System.err.println("Timing PS");
      races.addAll(List.of(PsRaces.redactablePresentation(), PsRaces.batchVerification()));
      System.err.println("Timing Idemix");
      IdemixRaces idemix = new IdemixRaces(Scheme.IDEMIX_2048, gabi);
      races.addAll(List.of(idemix.verifying(), idemix.issuing()));
    }
    return races;
  }
}
