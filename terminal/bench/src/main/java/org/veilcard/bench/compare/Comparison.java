package org.veilcard.bench.compare;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.veilcard.bench.render.Grid;
import org.veilcard.credentials.Progress;
import org.veilcard.csv.Spreadsheet;
import org.veilcard.mechanisms.Mechanism;

/** The host's measurements for a plan. */
public record Comparison(ComparisonPlan plan, List<Measurement> rows) {
  /**
   * Measures in the calling thread. The mechanisms take turns, in rounds, so that a change in the
   * machine's speed falls on all of them and shows in the spread.
   */
  public static Comparison measure(ComparisonPlan plan, Progress progress) {
    double steps = plan.mechanisms().size() * (1.0 + plan.claims().size() * (1 + plan.runs()));
    int done = 0;
    // Mechanisms share code, so the first would be at a disadvantage if each warmed up in its turn.
    for (Mechanism mechanism : plan.mechanisms()) {
      progress.report(mechanism.name() + ", warming up", done++ / steps);
      MechanismRun.warmUp(mechanism);
    }
    List<MechanismRun> runs = new ArrayList<>();
    for (Mechanism mechanism : plan.mechanisms()) {
      for (int claims : plan.claims()) {
        progress.report(
            mechanism.name() + ", keys for " + Grid.count(claims, "claim"), done++ / steps);
        runs.add(new MechanismRun(mechanism, claims, plan));
      }
    }
    for (int round = 1; round <= plan.runs(); round++) {
      for (MechanismRun run : runs) {
        progress.report(run + ", round " + round, done++ / steps);
        run.measureRound();
      }
    }
    return new Comparison(plan, runs.stream().flatMap(run -> run.rows().stream()).toList());
  }

  /** The rows as programs read them, in JSON or CSV. */
  public List<Map<String, @Nullable Object>> fields() {
    return rows.stream().map(Comparison::fields).toList();
  }

  public String csv() {
    List<Map<String, @Nullable Object>> lines = fields();
    return Spreadsheet.text(
        List.copyOf(lines.get(0).keySet()),
        lines.stream().map(line -> new ArrayList<>(line.values())).toList());
  }

  /** Returns the row for an operation. Only presenting and verifying depend on the share. */
  Measurement row(Mechanism mechanism, HostOperation operation, int claims, int share) {
    boolean discloses = operation == HostOperation.PRESENT || operation == HostOperation.VERIFY;
    int disclosed = discloses ? ComparisonPlan.disclosed(claims, share) : 0;
    return rows.stream()
        .filter(row -> row.mechanism().equals(mechanism.name()) && row.operation() == operation)
        .filter(row -> row.claims() == claims && row.disclosed() == disclosed)
        .findFirst()
        .orElseThrow();
  }

  private static Map<String, @Nullable Object> fields(Measurement row) {
    boolean isKey = row.operation() == HostOperation.KEYGEN;
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    fields.put("mechanism", row.mechanism());
    fields.put("operation", row.operation().toString());
    fields.put("claims", row.claims());
    fields.put("disclosed", row.disclosed());
    fields.put("ms", rounded(row.ms()));
    fields.put("bytes", row.bytes());
    fields.put("min_ms", rounded(row.quantile(0)));
    fields.put("q1_ms", rounded(row.quantile(0.25)));
    fields.put("q3_ms", rounded(row.quantile(0.75)));
    fields.put("max_ms", rounded(row.quantile(1)));
    fields.put("runs", row.runs().size());
    fields.put("basis", "measured");
    fields.put("secret_key_bytes", isKey ? row.secretKeyBytes() : null);
    fields.put("note", row.publishedPrimes() ? "without the search for safe primes" : null);
    return fields;
  }

  private static double rounded(double ms) {
    return Math.round(ms * 1000) / 1000.0;
  }
}
