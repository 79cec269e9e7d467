package org.veilcard.cli.bench;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.veilcard.cli.common.Text;

/**
 * A table of text, for a terminal, Markdown or HTML.
 *
 * @param labels how many of the first columns hold words; the others hold numbers
 */
record Grid(int labels, List<String> heading, List<List<String>> rows) {
  static final String NOTHING = "-";

  static Grid of(int labels, String... heading) {
    return new Grid(labels, List.of(heading), new ArrayList<>());
  }

  /** A whole number with its thousands marked. */
  static String number(double value) {
    return String.format(Locale.ROOT, "%,d", Math.round(value));
  }

  static String percent(double share) {
    return Math.round(100 * share) + " %";
  }

  /** Adds a row, in which numbers are rounded and an empty {@link Optional} is a dash. */
  void add(Object... cells) {
    rows.add(Arrays.stream(cells).map(Grid::cell).toList());
  }

  String text() {
    return lines()
        .map(line -> String.join("  ", padded(line)).stripTrailing() + "\n")
        .collect(Collectors.joining());
  }

  String markdown() {
    List<String> rule = columns().mapToObj(i -> i < labels ? "---" : "--:").toList();
    return Stream.concat(Stream.of(heading, rule), rows.stream())
        .map(line -> "| " + String.join(" | ", line) + " |\n")
        .collect(Collectors.joining());
  }

  /** What the template {@code grid} needs. */
  Map<String, Object> view() {
    return Text.object(
        "heading",
        cellViews(heading),
        "rows",
        rows.stream().map(row -> Map.of("cells", cellViews(row))).toList());
  }

  private List<Map<String, Object>> cellViews(List<String> line) {
    return columns().mapToObj(i -> Text.object("text", line.get(i), "word", i < labels)).toList();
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
    return value instanceof Number n ? number(n.doubleValue()) : Text.printable(value);
  }
}
