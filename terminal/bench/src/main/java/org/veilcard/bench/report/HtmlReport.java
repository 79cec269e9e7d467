package org.veilcard.bench.report;

import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.veilcard.bench.render.Chart;
import org.veilcard.bench.render.Grid;
import org.veilcard.bench.render.Templates;
import org.veilcard.bench.timing.Results;
import org.veilcard.bench.timing.Step;
import org.veilcard.bench.timing.TimedRow;
import org.veilcard.credentials.Scheme;
import org.veilcard.simulator.meter.Meter;

/** One page that needs no other file, script or network. */
public final class HtmlReport {
  private HtmlReport() {}

  /**
   * A section for each scheme of the results.
   *
   * @param compared the results of each scheme to set side by side; fewer than two give no
   *     comparison
   */
  public static String render(Results results, List<Results> compared) {
    Map<Scheme, Results> schemes = results.byScheme();
    return Templates.render(
        "report",
        Map.of(
            "subject",
                schemes.keySet().stream().map(Scheme::toString).collect(Collectors.joining(", ")),
            "card", results.card(),
            "caveat", results.caveat(),
            "legend", Tables.legend(results).stream().toList(),
            "modelled", results.meter().isPresent(),
            "schemes",
                schemes.entrySet().stream()
                    .map(each -> section(each.getKey(), each.getValue()))
                    .toList(),
            "comparison", compared.size() < 2 ? false : comparison(compared)));
  }

  private static Map<String, Object> section(Scheme scheme, Results results) {
    return Map.of(
        "scheme", scheme,
        "headlines", results.headlines().stream().map(row -> headline(results, row)).toList(),
        "charts", charts(results),
        "times", Tables.times(results).view(),
        "notes", Tables.notes(results));
  }

  /** Issuance by the number of attributes; then each other step by the number disclosed. */
  private static List<Map<String, Object>> charts(Results results) {
    Map<String, Chart> charts = new LinkedHashMap<>();
    for (TimedRow row : results.rows().stream().filter(TimedRow::timed).toList()) {
      TimedRow.Key key = row.key();
      boolean issue = key.step() == Step.ISSUE;
      String attributes = Grid.count(key.attributes(), "attribute");
      String subject = heading(key.step()) + (issue ? "" : ", " + attributes);
      Chart chart = charts.computeIfAbsent(subject + " (" + results.basis() + ")", Chart::new);
      Bars.add(chart, issue ? attributes : key.disclosed() + " disclosed", row);
      Published.beside(key)
          .ifPresent(figure -> Bars.add(chart, figure.year() + ", 1024 bits", figure));
      chart.endGroup();
    }
    return charts.values().stream().map(Chart::view).toList();
  }

  private static Map<String, Object> comparison(List<Results> schemes) {
    Map<Step, Chart> charts = new EnumMap<>(Step.class);
    String size = "";
    for (Results results : schemes) {
      for (TimedRow row : results.headlines()) {
        Chart chart =
            charts.computeIfAbsent(
                row.key().step(),
                s -> new Chart(heading(s) + " by scheme (" + results.basis() + ")"));
        Bars.add(chart, row.key().scheme().toString(), row);
        size = Tables.size(row);
      }
    }
    return Map.of(
        "size", size,
        "table", Tables.comparison(schemes).view(),
        "charts", charts.values().stream().map(Chart::view).toList());
  }

  private static Map<String, Object> headline(Results results, TimedRow row) {
    String spread =
        Grid.number(row.spread().getMin()) + " to " + Grid.number(row.spread().getMax());
    return Map.of(
        "heading", heading(row.key().step()),
        "size", Tables.size(row),
        "total", Grid.number(row.totalMs()),
        "detail",
            results.meter().isPresent()
                ? Grid.percent(row.typical().cost().guessedShare()) + " on guessed prices"
                : spread + " ms in " + Grid.count(row.samples().size(), "run"),
        "beside",
            Stream.concat(
                    results.slowMs(row).map(ms -> Grid.number(ms) + " ms at the slow end").stream(),
                    results.modelMs(row).map(ms -> Grid.number(ms) + " ms in the model").stream())
                .toList(),
        "shares", Tables.profile(row).stream().map(HtmlReport::share).toList());
  }

  private static Map<String, Object> share(Tables.Share share) {
    return Map.of(
        "name", share.name(),
        "ms", String.format(Locale.ROOT, "%,.1f", share.ms()),
        "percent", String.format(Locale.ROOT, "%.1f", 100 * share.fraction()),
        "link", share.name().equals(Meter.LINK));
  }

  private static String heading(Step step) {
    return switch (step) {
      case ISSUE -> "Issuance";
      case SHOW -> "Showing";
      case PREPARE -> "Preparing";
      case SHOW_PREPARED -> "Prepared showing";
      case TAP -> "Gate tap";
      case TAP_UNPREPARED -> "Gate tap, unprepared";
      case REFILL -> "Refill at the gate";
      case UPDATE -> "Witness update";
    };
  }
}
