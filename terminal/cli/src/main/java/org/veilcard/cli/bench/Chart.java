package org.veilcard.cli.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.veilcard.cli.common.Text;

/** Horizontal bars of computation and transfer on one scale, for the template {@code chart}. */
final class Chart {
  private static final int WIDTH = 800;
  private static final int TOP = 62;
  private static final int BOTTOM = 34;
  private static final int MARGIN = 40;
  private static final int LINE = 22;
  private static final int GAP = 9;
  private static final int CHARACTER = 7;
  private static final int MOST_TICKS = 8;
  private static final String MILLISECONDS = "ms";

  /** The two parts are in the chart's unit, and {@code figure} stands after the bar. */
  private record Bar(
      String label, double computation, double transfer, String figure, boolean ours, int y) {}

  private final String title;
  private final String unit;
  private final String others;
  private final List<Bar> bars = new ArrayList<>();
  private int y = TOP;

  /** A chart of milliseconds. */
  Chart(String title) {
    this(title, MILLISECONDS, "measured by others on their card: computation, and the rest");
  }

  private Chart(String title, String unit, String others) {
    this.title = title;
    this.unit = unit;
    this.others = others;
  }

  /** A chart of added time in per cent; {@code others} says whose the published ratios are. */
  static Chart ofRatios(String title, String others) {
    return new Chart(title, "%", others);
  }

  void add(String label, Row row) {
    add(label, row.computationMs(), row.transferMs(), true);
  }

  void add(String label, Published figure) {
    add(label, figure.computationMs(), figure.totalMs() - figure.computationMs(), false);
  }

  void add(String label, Addition added) {
    String figure =
        "%s (%s ms)".formatted(FeatureReport.ratio(added.ratio()), Grid.number(added.ms()));
    // Either part can come out below the plain operation's, and a bar cannot show that.
    double total = Math.max(0, 100 * added.ratio());
    double transfer = Math.min(total, Math.max(0, 100 * added.transferMs() / added.plainMs()));
    add(new Bar(label, total - transfer, transfer, figure, true, y));
  }

  void addPublishedRatio(String label, double ratio) {
    add(new Bar(label, 100 * ratio, 0, FeatureReport.ratio(ratio), false, y));
  }

  private void add(String label, double computationMs, double transferMs, boolean ours) {
    String figure = Grid.number(computationMs + transferMs) + " ms";
    add(new Bar(label, computationMs, transferMs, figure, ours, y));
  }

  private void add(Bar bar) {
    bars.add(bar);
    y += LINE;
  }

  boolean isEmpty() {
    return bars.isEmpty();
  }

  /** Sets the next bar apart from those before it. */
  void endGroup() {
    y += GAP;
  }

  Map<String, Object> view() {
    int left = room(Bar::label);
    double longest =
        bars.stream().mapToDouble(b -> b.computation() + b.transfer()).reduce(1, Math::max);
    double scale = (WIDTH - room(Bar::figure) - left) / longest;
    long step = tickStep(longest);
    List<Object> ticks = new ArrayList<>();
    for (long at = 0; at <= longest; at += step) {
      ticks.add(Text.object("x", px(left + at * scale), "text", Grid.number((double) at)));
    }
    return Text.object(
        "title", title,
        "unit", unit,
        "others", others,
        "othersSplit", unit.equals(MILLISECONDS),
        "width", WIDTH,
        "height", y + BOTTOM,
        "top", TOP - 4,
        "bottom", y,
        "left", left,
        "ticks", ticks,
        "anyPublished", bars.stream().anyMatch(bar -> !bar.ours()),
        "bars", bars.stream().map(bar -> view(bar, scale)).toList());
  }

  private int room(Function<Bar, String> text) {
    return MARGIN + CHARACTER * bars.stream().map(text).mapToInt(String::length).max().orElse(0);
  }

  private static Map<String, Object> view(Bar bar, double scale) {
    double total = bar.computation() + bar.transfer();
    return Text.object(
        "y", bar.y(),
        "label", bar.label(),
        "ours", bar.ours(),
        "split", px(bar.computation() * scale),
        "rest", px(bar.transfer() * scale),
        "end", px(total * scale),
        "computation", Grid.number(bar.computation()),
        "transfer", Grid.number(bar.transfer()),
        "figure", bar.figure());
  }

  /** The least of 1, 2, 5, 10, 20... that needs few enough ticks. */
  private static long tickStep(double longest) {
    for (long power = 1; ; power *= 10) {
      for (int digit : new int[] {1, 2, 5}) {
        if (longest / (digit * power) < MOST_TICKS) {
          return digit * power;
        }
      }
    }
  }

  private static String px(double length) {
    return String.format(Locale.ROOT, "%.1f", length);
  }
}
