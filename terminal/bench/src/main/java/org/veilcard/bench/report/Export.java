package org.veilcard.bench.report;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.veilcard.bench.timing.Addition;
import org.veilcard.bench.timing.Feature;
import org.veilcard.bench.timing.PoolUse;
import org.veilcard.bench.timing.Results;
import org.veilcard.bench.timing.Sample;
import org.veilcard.bench.timing.TimedRow;
import org.veilcard.csv.Spreadsheet;

/** Results as programs read them. What is not known is null in JSON, and empty in CSV. */
public final class Export {
  private static final List<String> NESTED = List.of("counts", "profile_ms", "raw");

  private Export() {}

  public static List<Map<String, @Nullable Object>> json(Results results) {
    return results.rows().stream().map(row -> fields(results, row)).toList();
  }

  /** The JSON's plain fields, then a column for each term of the price list. */
  public static String csv(Results results) throws IOException {
    List<Map<String, @Nullable Object>> lines = new ArrayList<>();
    for (TimedRow row : results.rows()) {
      Map<String, @Nullable Object> line = fields(results, row);
      line.keySet().removeAll(NESTED);
      counts(results, row).forEach((term, count) -> line.put("count_" + term, count));
      lines.add(line);
    }
    return toCsv(lines);
  }

  /** One line for each APDU of each run. */
  public static String rawCsv(Results results) throws IOException {
    List<Map<String, @Nullable Object>> lines = new ArrayList<>();
    for (TimedRow row : results.rows()) {
      for (int run = 0; run < row.samples().size(); run++) {
        for (Sample.Apdu apdu : row.samples().get(run).apdus()) {
          Map<String, @Nullable Object> line = identity(results, row);
          line.put("run", run + 1);
          line.putAll(fields(apdu));
          lines.add(line);
        }
      }
    }
    return toCsv(lines);
  }

  private static Map<String, @Nullable Object> identity(Results results, TimedRow row) {
    TimedRow.Key key = row.key();
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("operation", key.step().operation());
    json.put("attributes", key.attributes());
    json.put("disclosed", key.disclosed());
    json.put("basis", results.basis());
    json.put("scheme", key.scheme().toString());
    json.put("prepared", key.step().usesPrepared());
    json.put("gate", key.step().atGate());
    json.put("pass", key.pass());
    json.put("card", results.card());
    if (results.hasFeatures()) {
      json.put("feature", key.feature().map(Feature::id).orElse(null));
    }
    return json;
  }

  private static Map<String, @Nullable Object> fields(Results results, TimedRow row) {
    Optional<TimedRow> timed = Optional.of(row).filter(TimedRow::timed);
    Optional<Sample> run = timed.map(TimedRow::typical);
    Optional<Sample> metered = run.filter(sample -> results.meter().isPresent());
    Map<String, @Nullable Object> json = identity(results, row);
    if (results.hasFeatures()) {
      Optional<Addition> added = Addition.of(results, row);
      json.put("supported", row.supported());
      json.put("added_ms", ms(added.map(Addition::ms)));
      json.put("added_bytes", added.map(Addition::bytes).orElse(null));
      json.put("ratio", added.map(each -> rounded(each.ratio())).orElse(null));
      json.put(
          "published_ratio", row.key().feature().flatMap(Feature::publishedRatio).orElse(null));
    }
    json.put("total_ms", ms(timed.map(TimedRow::totalMs)));
    json.put("slow_ms", ms(results.slowMs(row)));
    json.put("model_ms", ms(results.modelMs(row)));
    json.put("model", results.model().map(Results::card).orElse(null));
    json.put("computation_ms", ms(timed.map(TimedRow::computationMs)));
    json.put("transfer_ms", ms(timed.map(TimedRow::transferMs)));
    json.put("select_ms", ms(timed.map(TimedRow::selectMs)));
    json.put("apdus", run.map(sample -> sample.apdus().size()).orElse(null));
    json.put("bytes", run.map(Sample::bytes).orElse(null));
    json.put("persistent_writes", metered.map(Sample::persistentWrites).orElse(null));
    json.put("guessed_ms", ms(metered.map(sample -> sample.cost().guessedMs())));
    json.put("min_ms", ms(timed.map(each -> each.spread().getMin())));
    json.put("max_ms", ms(timed.map(each -> each.spread().getMax())));
    json.put("runs", row.samples().size());
    json.put("failed_runs", row.failures());
    json.put("further_token_ms", ms(row.furtherTokenMs()));
    json.put("credential_bytes", row.storage().map(PoolUse::credential).orElse(null));
    json.put("bytes_per_showing", row.storage().map(PoolUse::perShowing).orElse(null));
    json.put("capacity", row.storage().flatMap(PoolUse::capacity).orElse(null));
    json.put("counts", counts(results, row));
    Map<String, Double> profile = new TreeMap<>();
    run.ifPresent(each -> each.cost().profile().forEach((f, ms) -> profile.put(f, rounded(ms))));
    json.put("profile_ms", profile);
    json.put(
        "raw",
        row.samples().stream()
            .map(sample -> sample.apdus().stream().map(Export::fields).toList())
            .toList());
    return json;
  }

  private static Map<String, Object> fields(Sample.Apdu apdu) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("instruction", "0x" + apdu.instruction());
    json.put("command_bytes", apdu.commandBytes());
    json.put("response_bytes", apdu.responseBytes());
    json.put("total_ms", rounded(apdu.timing().totalMs()));
    json.put("transfer_ms", rounded(apdu.timing().transferMs()));
    return json;
  }

  private static Map<String, Long> counts(Results results, TimedRow row) {
    Map<String, Long> counts = new TreeMap<>();
    results.meter().ifPresent(meter -> meter.chip().terms().forEach(term -> counts.put(term, 0L)));
    if (row.timed()) {
      counts.putAll(row.typical().cost().counts());
    }
    return counts;
  }

  private static String toCsv(List<Map<String, @Nullable Object>> lines) {
    if (lines.isEmpty()) {
      return "";
    }
    return Spreadsheet.text(
        List.copyOf(lines.get(0).keySet()),
        lines.stream().map(line -> line.values().stream().toList()).toList());
  }

  private static @Nullable Double ms(Optional<Double> value) {
    return value.map(Export::rounded).orElse(null);
  }

  private static double rounded(double ms) {
    return Math.round(ms * 1000) / 1000.0;
  }
}
