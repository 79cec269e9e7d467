package org.veilcard.bench.render;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A table of text, for a terminal, Markdown or HTML.
 *
 * @param labels how many of the first columns hold words; the others hold numbers
 */
public record Grid(int labels, List<String> heading, List<List<String>> rows) {
  public static final String NOTHING = "-";

  public static Grid of(int labels, String... heading) {
    return new Grid(labels, List.of(heading), new ArrayList<>());
  }

  /** A whole number with its thousands marked. */
  public static String number(double value) {
    return String.format(Locale.ROOT, "%,d", Math.round(value));
  }

  /** Such as {@code 1 run} or {@code 2 runs}. */
  public static String count(long number, String noun) {
    return number((double) number) + " " + noun + (number == 1 ? "" : "s");
  }

  /** A share from 0 to 1 in whole per cent. */
  public static String percent(double share) {
    return Math.round(100 * share) + " %";
  }

  /** Adds a row, in which numbers are rounded and an empty {@link Optional} is a dash. */
  public void add(Object... cells) {
    rows.add(Arrays.stream(cells).map(Grid::cell).toList());
  }

  public String text() {
    return lines()
        .map(line -> String.join("  ", padded(line)).stripTrailing() + "\n")
        .collect(Collectors.joining());
  }

  public String markdown() {
    List<String> rule = columns().mapToObj(i -> i < labels ? "---" : "--:").toList();
    return Stream.concat(Stream.of(heading, rule), rows.stream())
        .map(line -> "| " + String.join(" | ", line) + " |\n")
        .collect(Collectors.joining());
  }

  /** What the template {@code grid} needs. */
  public Map<String, Object> view() {
    return Map.of(
        "heading",
        cellViews(heading),
        "rows",
        rows.stream().map(row -> Map.of("cells", cellViews(row))).toList());
  }

  private List<Map<String, Object>> cellViews(List<String> line) {
    return columns()
        .mapToObj(i -> Map.<String, Object>of("text", line.get(i), "word", i < labels))
        .toList();
  }

  private List<String> padded(List<String> line) {
    return columns()
        .mapToObj(
            i -> {
              int width = lines().mapToInt(each -> each.get(i).length()).max().orElseThrow();
              String gap = " ".repeat(width - line.get(i).length());
              return i < labels ? line.get(i) + gap : gap + line.get(i);
            })
        .toList();
  }

  private Stream<List<String>> lines() {
    return Stream.concat(Stream.of(heading), rows.stream());
  }

  private IntStream columns() {
    return IntStream.range(0, heading.size());
  }

  private static String cell(Object value) {
    if (value instanceof Optional<?> optional) {
      return optional.map(Grid::cell).orElse(NOTHING);
    }
    return value instanceof Number n ? number(n.doubleValue()) : value.toString();
  }
}
