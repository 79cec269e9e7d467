package org.veilcard.bench.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.veilcard.bench.render.Chart;
import org.veilcard.bench.render.Grid;
import org.veilcard.bench.render.Templates;
import org.veilcard.bench.timing.Addition;
import org.veilcard.bench.timing.Feature;
import org.veilcard.bench.timing.Results;
import org.veilcard.bench.timing.Sample;
import org.veilcard.bench.timing.Step;
import org.veilcard.bench.timing.TimedRow;
import org.veilcard.credentials.Scheme;

/** The cost of each feature, as people read it. */
public final class FeatureReport {
  private static final List<String> NOTES =
      List.of(
          "Credentials have 5 attributes, and a showing discloses 2. Totals leave out SELECT and the PIN.",
          "The ratio is the added time over that of the plain showing or issuance.",
          "A witness update applies one revocation, and is added to a showing as a whole.",
          "2016: Veseli and Serna's ratios for software on a laptop, with their own schemes and sizes.");

  private FeatureReport() {}

  public static String text(Results results) {
    List<String> lines = new ArrayList<>();
    lines.add("Richer proofs on " + results.card());
    lines.add(results.caveat() + "\n");
    lines.add(table(results).text());
    lacking(results).ifPresent(lines::add);
    lines.addAll(notes(results));
    return String.join("\n", lines) + "\n";
  }

  public static String html(Results results) {
    return Templates.render(
        "features",
        Map.of(
            "card", results.card(),
            "caveat", results.caveat(),
            "lacking", lacking(results).stream().toList(),
            "charts", charts(results),
            "table", table(results).view(),
            "notes", notes(results)));
  }

  public static String label(TimedRow.Key key) {
    return key.feature()
        .map(Feature::toString)
        .orElse(key.step() == Step.ISSUE ? "plain issuance" : "plain showing");
  }

  public static String ratio(double share) {
    return signed(100 * share) + " %";
  }

  public static String signed(double value) {
    return (Math.round(value) < 0 ? "" : "+") + Grid.number(value);
  }

  private static List<String> notes(Results results) {
    return Stream.concat(NOTES.stream(), Tables.legend(results).stream()).toList();
  }

  private static Grid table(Results results) {
    boolean modelled = results.meter().isPresent();
    List<String> heading = new ArrayList<>(List.of("scheme", "feature", "total ms"));
    heading.addAll(Tables.besideHeadings(results));
    heading.add("added ms");
    heading.addAll(List.of("ratio", "2016", "bytes", "added bytes", "APDUs"));
    heading.addAll(modelled ? List.of("guessed") : List.of("min", "max", "runs", "failed"));
    Grid grid = Grid.of(2, heading.toArray(String[]::new));
    for (TimedRow row : results.rows().stream().filter(TimedRow::supported).toList()) {
      Optional<TimedRow> timed = Optional.of(row).filter(TimedRow::timed);
      Optional<Sample> run = timed.map(TimedRow::typical);
      Optional<Addition> added = Addition.of(results, row);
      List<Object> cells = new ArrayList<>(List.of(row.key().scheme(), label(row.key())));
      cells.add(timed.map(TimedRow::totalMs));
      cells.addAll(Tables.besideCells(results, row));
      cells.add(added.map(each -> signed(each.ms())));
      cells.add(added.map(each -> ratio(each.ratio())));
      cells.add(row.key().feature().flatMap(Feature::publishedRatio).map(FeatureReport::ratio));
      cells.add(run.map(Sample::bytes));
      cells.add(added.map(each -> signed(each.bytes())));
      cells.add(run.map(sample -> sample.apdus().size()));
      if (modelled) {
        cells.add(run.map(sample -> Grid.percent(sample.cost().guessedShare())));
      } else {
        cells.add(timed.map(each -> each.spread().getMin()));
        cells.add(timed.map(each -> each.spread().getMax()));
        cells.addAll(List.of(row.samples().size(), row.failures()));
      }
      grid.add(cells.toArray());
    }
    return grid;
  }

  private static Optional<String> lacking(Results results) {
    List<String> names =
        results.rows().stream()
            .filter(row -> !row.supported())
            .map(row -> label(row.key()))
            .toList();
    return Optional.of("This card lacks: " + String.join(", ", names) + ".")
        .filter(sentence -> !names.isEmpty());
  }

  /** A chart for each plain operation that has a feature on it. */
  private static List<Map<String, Object>> charts(Results results) {
    List<Map<String, Object>> charts = new ArrayList<>();
    for (TimedRow plain : results.rows()) {
      if (plain.key().feature().isEmpty() && plain.timed()) {
        chart(results, plain).map(Chart::view).ifPresent(charts::add);
      }
    }
    return charts;
  }

  private static Optional<Chart> chart(Results results, TimedRow plain) {
    Scheme scheme = plain.key().scheme();
    Chart chart =
        Chart.ofRatios(
            "Time added to a %s of %s ms (%s, %s)"
                .formatted(
                    label(plain.key()), Grid.number(plain.totalMs()), scheme, results.basis()),
            "Veseli and Serna, in software on a laptop");
    for (TimedRow row : results.rows()) {
      Optional<Addition> added = Addition.of(results, row);
      if (added.isPresent() && row.key().plain().equals(plain.key())) {
        Bars.add(chart, label(row.key()), added.get());
        row.key()
            .feature()
            .flatMap(Feature::publishedRatio)
            .ifPresent(ratio -> chart.addPublished("2016", 100 * ratio, 0, ratio(ratio)));
        chart.endGroup();
      }
    }
    return Optional.of(chart).filter(each -> !each.isEmpty());
  }
}
