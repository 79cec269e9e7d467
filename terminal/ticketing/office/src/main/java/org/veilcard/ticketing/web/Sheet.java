package org.veilcard.ticketing.web;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.veilcard.csv.Spreadsheet;

/**
 * A report's table, for a page and for its CSV export alike.
 *
 * @param totals rows for the page alone, so that a column of the export can be summed
 */
record Sheet(List<String> columns, List<List<Object>> rows, List<List<Object>> totals) {
  /** In the place of a number that nobody knows. */
  static final Object UNKNOWN = Unknown.NUMBER;

  private static final int MAX_ROWS_ON_A_PAGE = 500;

  /** On a phone, each row of a wider table becomes a block of labelled values. */
  private static final int MAX_COLUMNS_ON_A_PHONE = 4;

  private enum Unknown {
    NUMBER;

    @Override
    public String toString() {
      return "unknown";
    }
  }

  /** A value that needs attention. */
  record Alert(String text) {
    @Override
    public String toString() {
      return text;
    }
  }

  record Cell(String text, String style, String column) {}

  record Line(List<Cell> cells) {}

  static <T> Sheet of(List<T> items, Function<T, List<Object>> cells, String... columns) {
    return new Sheet(List.of(columns), items.stream().map(cells).toList(), List.of());
  }

  Sheet withTotals(List<List<Object>> sums) {
    return new Sheet(columns, rows, sums);
  }

  byte[] csv() {
    return Spreadsheet.of(columns, rows);
  }

  /** What the template "table" needs. */
  Map<String, Object> view(String whenEmpty) {
    List<Cell> heads =
        IntStream.range(0, columns.size())
            .mapToObj(
                i ->
                    new Cell(
                        columns.get(i),
                        !rows.isEmpty() && isNumber(rows.get(0).get(i)) ? "number" : "",
                        ""))
            .toList();
    return Map.of(
        "heads",
        heads,
        "lines",
        rows.stream().limit(MAX_ROWS_ON_A_PAGE).map(this::line).toList(),
        "totals",
        totals.stream().map(this::line).toList(),
        "wide",
        columns.size() > MAX_COLUMNS_ON_A_PHONE,
        "any",
        !rows.isEmpty(),
        "cut",
        rows.size() > MAX_ROWS_ON_A_PAGE,
        "whenEmpty",
        whenEmpty);
  }

  private Line line(List<Object> row) {
    return new Line(
        IntStream.range(0, row.size())
            .mapToObj(i -> new Cell(row.get(i).toString(), style(row.get(i)), columns.get(i)))
            .toList());
  }

  private static String style(Object value) {
    if (value instanceof Alert) {
      return "alert";
    }
    if (value instanceof Unknown) {
      return "number muted";
    }
    return isNumber(value) ? "number" : "";
  }

  private static boolean isNumber(Object value) {
    return value instanceof Number || value instanceof Unknown;
  }
}
