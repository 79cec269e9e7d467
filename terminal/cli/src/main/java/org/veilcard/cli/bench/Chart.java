package org.veilcard.cli.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.veilcard.cli.common.Text;

/** Horizontal bars of computation and transfer on one scale, for the template {@code chart}. */
final class Chart {
  private static final int WIDTH = 800;
  private static final int TOP = 62;
  private static final int BOTTOM = 34;
  private static final int RIGHT = 90;
  private static final int LINE = 22;
  private static final int GAP = 9;
  private static final int CHARACTER = 7;
  private static final int MOST_TICKS = 8;

  private record Bar(String label, double computationMs, double transferMs, boolean ours, int y) {}

  private final String title;
  private final List<Bar> bars = new ArrayList<>();
  private int y = TOP;

  Chart(String title) {
    this.title = title;
  }

  void add(String label, Row row) {
    add(label, row.computationMs(), row.transferMs(), true);
  }

  void add(String label, Published figure) {
    add(label, figure.computationMs(), figure.totalMs() - figure.computationMs(), false);
  }

  private void add(String label, double computationMs, double transferMs, boolean ours) {
    bars.add(new Bar(label, computationMs, transferMs, ours, y));
    y += LINE;
  }

  /** Sets the next bar apart from those before it. */
  void endGroup() {
    y += GAP;
  }

  Map<String, Object> view() {
    int left = 28 + CHARACTER * bars.stream().mapToInt(b -> b.label().length()).max().orElse(0);
    double longest =
        bars.stream().mapToDouble(b -> b.computationMs() + b.transferMs()).reduce(1, Math::max);
    double scale = (WIDTH - RIGHT - left) / longest;
    long step = tickStep(longest);
    List<Object> ticks = new ArrayList<>();
    for (long ms = 0; ms <= longest; ms += step) {
      ticks.add(Text.object("x", px(left + ms * scale), "text", Grid.number((double) ms)));
    }
    return Text.object(
        "title", title,
        "width", WIDTH,
        "height", y + BOTTOM,
        "top", TOP - 4,
        "bottom", y,
        "left", left,
        "ticks", ticks,
        "anyPublished", bars.stream().anyMatch(bar -> !bar.ours()),
        "bars", bars.stream().map(bar -> view(bar, scale)).toList());
  }

  private static Map<String, Object> view(Bar bar, double scale) {
    double total = bar.computationMs() + bar.transferMs();
    return Text.object(
        "y", bar.y(),
        "label", bar.label(),
        "ours", bar.ours(),
        "split", px(bar.computationMs() * scale),
        "rest", px(bar.transferMs() * scale),
        "end", px(total * scale),
        "computation", Grid.number(bar.computationMs()),
        "transfer", Grid.number(bar.transferMs()),
        "total", Grid.number(total));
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
