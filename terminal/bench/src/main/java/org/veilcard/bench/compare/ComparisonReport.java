package org.veilcard.bench.compare;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.veilcard.bench.render.Chart;
import org.veilcard.bench.render.DotChart;
import org.veilcard.bench.render.Grid;
import org.veilcard.bench.render.Templates;
import org.veilcard.bench.timing.Step;
import org.veilcard.mechanisms.Mechanism;

/** All three parts of a comparison: the host's times, the cards' times, and the properties. */
public record ComparisonReport(Comparison host, CardTimes cards, PropertyTable properties) {
  /** Adds the cards and the properties to the host's measurements. */
  public static ComparisonReport complete(Comparison host) {
    List<Mechanism> mechanisms = host.plan().mechanisms();
    return new ComparisonReport(host, CardTimes.model(mechanisms), PropertyTable.probe(mechanisms));
  }

  public String text() {
    StringBuilder text = new StringBuilder(new HostTables(host).text());
    if (!cards.isEmpty()) {
      text.append('\n')
          .append(cards.grid().text())
          .append('\n')
          .append(CardTimes.CAVEAT)
          .append('\n');
    }
    cards.leftOut().forEach(sentence -> text.append(sentence).append('\n'));
    return text + "\n" + properties.grid().text() + "\n" + properties.numberedFindings();
  }

  /** One page that needs no script and no other file. */
  public String html() {
    HostTables tables = new HostTables(host);
    List<Object> cardCharts =
        Stream.of(
                cards.chart("Showing, with nothing prepared", Step.SHOW),
                cards.chart("Showing, prepared in advance", Step.SHOW_PREPARED))
            .filter(chart -> !chart.isEmpty())
            .<Object>map(Chart::view)
            .toList();
    return Templates.render(
        "comparison",
        Map.of(
            "properties", properties.grid().view(),
            "findings", properties.findings(),
            "notes", tables.notes(),
            "byClaims", chartsByClaims(),
            "byShare", host.plan().shares().size() > 1 ? chartsByShare() : List.of(),
            "cards", cards.isEmpty() ? List.of() : List.of(cardsView(cardCharts)),
            "leftOut", cards.leftOut(),
            "issuing", tables.issuing().view(),
            "presenting", tables.presenting().view()));
  }

  private Map<String, Object> cardsView(List<Object> charts) {
    return Map.of("caveat", CardTimes.CAVEAT, "charts", charts, "table", cards.grid().view());
  }

  private List<Object> chartsByClaims() {
    String disclosed = ", " + host.plan().usualShare() + " % disclosed";
    return List.of(
        byClaims("Presenting" + disclosed, HostOperation.PRESENT, false),
        byClaims("Verifying" + disclosed, HostOperation.VERIFY, false),
        byClaims("Size of a presentation" + disclosed, HostOperation.PRESENT, true),
        byClaims("Issuing", HostOperation.ISSUE, false),
        byClaims("Size of the public key", HostOperation.KEYGEN, true));
  }

  private List<Object> chartsByShare() {
    int claims = Collections.max(host.plan().claims());
    String of = ", with " + Grid.count(claims, "claim");
    return List.of(
        byShare("Presenting" + of, claims, false),
        byShare("Size of a presentation" + of, claims, true));
  }

  private Object byClaims(String title, HostOperation operation, boolean size) {
    return chart(
        title,
        size,
        host.plan().claims(),
        claims -> Grid.count(claims, "claim"),
        (mechanism, claims) -> host.row(mechanism, operation, claims, host.plan().usualShare()));
  }

  private Object byShare(String title, int claims, boolean size) {
    return chart(
        title,
        size,
        host.plan().shares(),
        share -> share + " % disclosed",
        (mechanism, share) -> host.row(mechanism, HostOperation.PRESENT, claims, share));
  }

  private Object chart(
      String title,
      boolean size,
      List<Integer> series,
      Function<Integer, String> label,
      BiFunction<Mechanism, Integer, Measurement> row) {
    List<Integer> drawn = spreadOver(series);
    DotChart chart = new DotChart(title, size ? "bytes" : "ms", drawn.stream().map(label).toList());
    for (Mechanism mechanism : host.plan().mechanisms()) {
      chart.add(
          mechanism.name(),
          drawn.stream()
              .map(each -> row.apply(mechanism, each))
              .map(measured -> size ? measured.bytes() : measured.ms())
              .toList());
    }
    return chart.view();
  }

  /** Picks as many as a chart can tell apart, the first and the last among them. */
  private static List<Integer> spreadOver(List<Integer> series) {
    int most = DotChart.MOST_SERIES;
    return IntStream.range(0, most)
        .mapToObj(i -> series.get(i * (series.size() - 1) / (most - 1)))
        .distinct()
        .toList();
  }
}
