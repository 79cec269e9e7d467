package org.veilcard.bench.render;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** Horizontal bars of computation and transfer on one scale, for the template {@code chart}. */
public final class Chart {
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
  public Chart(String title) {
    this(title, MILLISECONDS, "measured by others on their card: computation, and the rest");
  }

  private Chart(String title, String unit, String others) {
    this.title = title;
    this.unit = unit;
    this.others = others;
  }

  /** A chart of added time in per cent; {@code others} says whose the published ratios are. */
  public static Chart ofRatios(String title, String others) {
    return new Chart(title, "%", others);
  }

  /** Adds a bar of ours, in the chart's unit, with {@code figure} written after it. */
  public void add(String label, double computation, double transfer, String figure) {
    add(new Bar(label, computation, transfer, figure, true, y));
  }

  /** Adds a bar for a figure that others published, which is drawn in another colour. */
  public void addPublished(String label, double computation, double rest, String figure) {
    add(new Bar(label, computation, rest, figure, false, y));
  }

  private void add(Bar bar) {
    bars.add(bar);
    y += LINE;
  }

  public boolean isEmpty() {
    return bars.isEmpty();
  }

  /** Sets the next bar apart from those before it. */
  public void endGroup() {
    y += GAP;
  }

  public Map<String, Object> view() {
    int left = room(Bar::label);
    double longest =
        bars.stream().mapToDouble(b -> b.computation() + b.transfer()).reduce(1, Math::max);
    double scale = (WIDTH - room(Bar::figure) - left) / longest;
    long step = tickStep(longest);
    List<Object> ticks = new ArrayList<>();
    for (long at = 0; at <= longest; at += step) {
      ticks.add(Map.of("x", px(left + at * scale), "text", Grid.number((double) at)));
    }
    return Map.ofEntries(
        Map.entry("title", title),
        Map.entry("unit", unit),
        Map.entry("others", others),
        Map.entry("othersSplit", unit.equals(MILLISECONDS)),
        Map.entry("width", WIDTH),
        Map.entry("height", y + BOTTOM),
        Map.entry("top", TOP - 4),
        Map.entry("bottom", y),
        Map.entry("left", left),
        Map.entry("ticks", ticks),
        Map.entry("anyPublished", bars.stream().anyMatch(bar -> !bar.ours())),
        Map.entry("bars", bars.stream().map(bar -> view(bar, scale)).toList()));
  }

  private int room(Function<Bar, String> text) {
    return MARGIN + CHARACTER * bars.stream().map(text).mapToInt(String::length).max().orElse(0);
  }

  private static Map<String, Object> view(Bar bar, double scale) {
    double total = bar.computation() + bar.transfer();
    return Map.of(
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
