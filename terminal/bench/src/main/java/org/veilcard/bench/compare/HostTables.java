package org.veilcard.bench.compare;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.veilcard.bench.render.Grid;
import org.veilcard.mechanisms.Mechanism;

/** A comparison's measurements as tables, with the notes that they need. */
public final class HostTables {
  private final Comparison comparison;
  private final ComparisonPlan plan;

  public HostTables(Comparison comparison) {
    this.comparison = comparison;
    this.plan = comparison.plan();
  }

  /** Three significant digits are more than two runs agree on. */
  public static String ms(double ms) {
    return ms >= 100 ? Grid.number(ms) : String.format(Locale.ROOT, ms >= 10 ? "%.1f" : "%.2f", ms);
  }

  /** Names what the times were measured on. */
  public static String machine() {
    return "%s %s on %s, %s"
        .formatted(
            System.getProperty("java.vm.name"),
            Runtime.version().feature(),
            System.getProperty("os.name"),
            System.getProperty("os.arch"));
  }

  /** Keys and credentials, for each number of claims. */
  public Grid issuing() {
    Grid grid =
        Grid.of(
            1,
            "Mechanism",
            "Claims",
            "Keygen",
            "Issue",
            "Check",
            "Secret key",
            "Public key",
            "Credential");
    for (int claims : plan.claims()) {
      for (Mechanism mechanism : plan.mechanisms()) {
        Measurement keys = comparison.row(mechanism, HostOperation.KEYGEN, claims, 0);
        Measurement issue = comparison.row(mechanism, HostOperation.ISSUE, claims, 0);
        grid.add(
            mechanism.name(),
            claims,
            time(keys),
            time(issue),
            time(comparison.row(mechanism, HostOperation.CHECK, claims, 0)),
            keys.secretKeyBytes(),
            keys.bytes(),
            issue.bytes());
      }
    }
    return grid;
  }

  /** Presentations, for each number of claims and each share that discloses another number. */
  public Grid presenting() {
    Grid grid = Grid.of(1, "Mechanism", "Claims", "Disclosed", "Present", "Verify", "Presentation");
    for (int claims : plan.claims()) {
      Set<Integer> listed = new HashSet<>();
      for (int share : plan.shares()) {
        if (!listed.add(ComparisonPlan.disclosed(claims, share))) {
          continue;
        }
        for (Mechanism mechanism : plan.mechanisms()) {
          Measurement present = comparison.row(mechanism, HostOperation.PRESENT, claims, share);
          grid.add(
              mechanism.name(),
              claims,
              present.disclosed(),
              time(present),
              time(comparison.row(mechanism, HostOperation.VERIFY, claims, share)),
              present.bytes());
        }
      }
    }
    return grid;
  }

  public List<String> notes() {
    List<String> notes = new ArrayList<>();
    notes.add("Measured: ms of one thread's CPU time, on " + machine() + ". Sizes are in bytes.");
    notes.add("Each time is a median, ± half the distance between the quartiles of its runs.");
    notes.add("Issue is the issuer's work alone. Keys are loaded once, and that is not timed.");
    if (comparison.rows().stream().anyMatch(Measurement::publishedPrimes)) {
      notes.add("* Without the search for safe primes, which --safe-primes adds.");
    }
    return notes;
  }

  public String text() {
    return issuing().text() + "\n" + presenting().text() + "\n" + String.join("\n", notes()) + "\n";
  }

  private static String time(Measurement row) {
    return String.format(
        Locale.ROOT,
        "%s%s ±%2d%%",
        row.publishedPrimes() ? "*" : "",
        ms(row.ms()),
        Math.round(50 * row.spread()));
  }
}
