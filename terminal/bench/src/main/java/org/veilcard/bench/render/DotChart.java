package org.veilcard.bench.render;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * One line for each label, with a dot for each series, for the template {@code dots}. The scale is
 * logarithmic, so it suits positive values that lie orders of magnitude apart.
 */
public final class DotChart {
  public static final int MOST_SERIES = 4;

  /** From light to dark and from large to small, so that equal values stay visible as rings. */
  private static final List<String> COLOURS = List.of("#f0a030", "#58a6dc", "#1f5fa8", "#1c2430");

  private static final int WIDTH = 800;
  private static final int LEFT = 125;
  private static final int RIGHT = 55;
  private static final int TOP = 62;
  private static final int LINE = 22;
  private static final int BOTTOM = 34;
  private static final int LEGEND_STEP = 140;

  private final String title;
  private final String unit;
  private final List<String> series;
  private final Map<String, List<Double>> lines = new LinkedHashMap<>();

  public DotChart(String title, String unit, List<String> series) {
    this.title = title;
    this.unit = unit;
    this.series = List.copyOf(series);
  }

  /** Adds a line with one value for each series. */
  public void add(String label, List<Double> values) {
    lines.put(label, List.copyOf(values));
  }

  public Map<String, Object> view() {
    List<Double> all = lines.values().stream().flatMap(List::stream).toList();
    int first = (int) Math.floor(exponent(Collections.min(all)));
    int last = Math.max(first + 1, (int) Math.ceil(exponent(Collections.max(all))));
    ToDoubleFunction<Double> x =
        value -> LEFT + (exponent(value) - first) * (WIDTH - LEFT - RIGHT) / (last - first);
    List<Object> rows = new ArrayList<>();
    lines.forEach((label, values) -> rows.add(row(label, values, TOP + LINE * rows.size(), x)));
    int bottom = TOP + LINE * lines.size();
    return Map.of(
        "title", title,
        "unit", unit,
        "width", WIDTH,
        "height", bottom + BOTTOM,
        "top", TOP - 4,
        "bottom", bottom,
        "left", LEFT,
        "legend", each(i -> mark(i, 22 + LEGEND_STEP * i, series.get(i))),
        "ticks", IntStream.rangeClosed(first, last).mapToObj(power -> tick(power, x)).toList(),
        "rows", rows);
  }

  private Map<String, Object> row(
      String label, List<Double> values, int y, ToDoubleFunction<Double> x) {
    double largest = Collections.max(values);
    return Map.of(
        "label", label,
        "y", y + LINE / 2,
        "from", Math.round(x.applyAsDouble(Collections.min(values))),
        "to", Math.round(x.applyAsDouble(largest)),
        "figure", figure(largest),
        "dots",
            each(
                i ->
                    mark(
                        i,
                        x.applyAsDouble(values.get(i)),
                        series.get(i) + ": " + figure(values.get(i)))));
  }

  private List<Object> each(IntFunction<Object> view) {
    return IntStream.range(0, series.size()).mapToObj(view).toList();
  }

  private static Map<String, Object> mark(int series, double x, String text) {
    return Map.of(
        "x", Math.round(x), "r", 7.5 - 1.5 * series, "colour", COLOURS.get(series), "text", text);
  }

  private static Map<String, Object> tick(int power, ToDoubleFunction<Double> x) {
    double value = Math.pow(10, power);
    return Map.of("x", Math.round(x.applyAsDouble(value)), "text", figure(value));
  }

  private static String figure(double value) {
    return value >= 10
        ? Grid.number(value)
        : new BigDecimal(value, new MathContext(2)).stripTrailingZeros().toPlainString();
  }

  /** A coarse clock can give 0, which has no logarithm. */
  private static double exponent(double value) {
    return Math.log10(Math.max(value, 0.001));
  }
}
