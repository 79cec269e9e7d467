package org.veilcard.ticketing.csv;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.veilcard.ticketing.PilotException;

/** One row of a {@link Table}. Every refusal names the file and the line. */
public final class Row {
  record Header(String file, char separator, List<String> names, List<String> asWritten) {
    Header {
      for (String name : names) {
        if (!name.isEmpty() && names.indexOf(name) != names.lastIndexOf(name)) {
          throw new PilotException(file + ": the header has the column " + name + " twice.");
        }
      }
    }
  }

  private final Header header;
  private final long line;
  private final List<String> cells;

  Row(Header header, long line, List<String> cells) {
    this.header = header;
    this.line = line;
    this.cells = cells;
    if (cells.stream().anyMatch(cell -> cell.indexOf(0) >= 0)) {
      throw error("a value contains a zero byte, so the file may be damaged");
    }
    if (cells.stream().skip(header.names().size()).anyMatch(cell -> !cell.isEmpty())) {
      throw error(
          "more values than the header has columns. Put quotes around a value that contains '"
              + header.separator()
              + "'");
    }
  }

  private String place() {
    return header.file() + ", line " + line;
  }

  public PilotException error(String cause) {
    return new PilotException(place() + ": " + cause + (cause.endsWith(".") ? "" : "."));
  }

  /**
   * Runs a check that knows nothing of files, and puts this row's place in front of its refusal.
   */
  public <T> T checked(Supplier<T> check) {
    try {
      return check.get();
    } catch (PilotException e) {
      throw new PilotException(place() + ": " + e.getMessage(), e);
    }
  }

  /** The columns in which this row has a value. */
  public List<String> filledColumns() {
    return header.names().stream().filter(name -> !name.isEmpty() && has(name)).toList();
  }

  /** A name or a number, such as a customer's, that a spreadsheet may have taken for an amount. */
  public String identifier(String column) {
    return parsed(column, Spellings::identifier);
  }

  /** The value, which is empty if the file has no such column. */
  public String text(String column) {
    int index = header.names().indexOf(column);
    String cell = index < 0 || index >= cells.size() ? "" : cells.get(index);
    // A key must still match when only one of two files has been through a spreadsheet.
    boolean isKey = column.endsWith("_id") || column.equals("parent_station");
    return isKey ? Spellings.withoutZeroFraction(cell) : cell;
  }

  public String textOr(String column, String fallback) {
    return has(column) ? text(column) : fallback;
  }

  public boolean has(String column) {
    return !text(column).isEmpty();
  }

  public String required(String column) {
    if (!has(column)) {
      throw error(column + " is empty");
    }
    return text(column);
  }

  /** The value as {@code parser} reads it, which refuses with an IllegalArgumentException. */
  public <T> T parsed(String column, Function<String, T> parser) {
    String text = required(column);
    try {
      return parser.apply(text);
    } catch (IllegalArgumentException e) {
      throw error(column + " \"" + text + "\" " + e.getMessage());
    }
  }

  /** A whole number, which a spreadsheet may have written as {@code 1.0}. */
  public int integerOr(String column, int fallback) {
    return has(column) ? parsed(column, Spellings::integer) : fallback;
  }

  public LocalDate date(String column) {
    return parsed(column, Spellings::date);
  }

  public BigDecimal amount(String column) {
    return parsed(column, text -> Spellings.amount(text, header.separator() == ','));
  }
}
