package org.veilcard.ticketing.web;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.veilcard.csv.Spreadsheet;

/** A report's table, for a page and for its CSV export alike. */
record Sheet(List<String> columns, List<List<Object>> rows) {
  private static final int MAX_ROWS_ON_A_PAGE = 500;

  /** A value that needs attention. */
  record Alert(String text) {
    @Override
    public String toString() {
      return text;
    }
  }

  record Cell(String text, String style) {}

  record Line(List<Cell> cells) {}

  static <T> Sheet of(List<T> items, Function<T, List<Object>> cells, String... columns) {
    return new Sheet(List.of(columns), items.stream().map(cells).toList());
  }

  byte[] csv() {
    return Spreadsheet.of(columns, rows);
  }

  /** What the template "table" needs. */
  Map<String, Object> view(String whenEmpty) {
    List<Line> lines =
        rows.stream()
            .limit(MAX_ROWS_ON_A_PAGE)
            .map(row -> new Line(row.stream().map(Sheet::cell).toList()))
            .toList();
    List<Cell> heads =
        IntStream.range(0, columns.size())
            .mapToObj(
                i ->
                    new Cell(
                        columns.get(i),
                        !rows.isEmpty() && rows.get(0).get(i) instanceof Number ? "number" : ""))
            .toList();
    return Map.of(
        "heads",
        heads,
        "lines",
        lines,
        "any",
        !rows.isEmpty(),
        "cut",
        rows.size() > lines.size(),
        "whenEmpty",
        whenEmpty);
  }

  private static Cell cell(Object value) {
    if (value instanceof Alert alert) {
      return new Cell(alert.text(), "alert");
    }
    return new Cell(value.toString(), value instanceof Number ? "number" : "");
  }
}
