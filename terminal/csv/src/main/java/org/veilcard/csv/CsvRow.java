package org.veilcard.csv;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Currency;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.veilcard.credentials.BadInputException;

/** One row of a {@link CsvFile}. Every refusal names the file and the line. */
public final class CsvRow {
  private final CsvHeader header;
  private final long line;
  private final List<String> cells;

  CsvRow(CsvHeader header, long line, List<String> cells) {
    this.header = header;
    this.line = line;
    this.cells = cells;
    for (int i = 0; i < cells.size(); i++) {
      if (cells.get(i).indexOf(0) >= 0) {
        throw error("a value contains a zero byte, so the file may be damaged");
      }
      boolean hasColumn = i < header.names().size();
      if (!hasColumn && !cells.get(i).isEmpty()) {
        throw error(
            "more values than the header has columns. Put quotes around a value that contains '"
                + header.separator()
                + "'");
      }
    }
  }

  /** The line on which the row starts. */
  public long line() {
    return line;
  }

  /** The file and the line, as messages name them. */
  public String place() {
    return header.file() + ", line " + line;
  }

  /** A refusal of this row. */
  public BadInputException error(String cause) {
    return new BadInputException(place() + ": " + cause + (cause.endsWith(".") ? "" : "."));
  }

  /** Runs a check that knows nothing of files, and puts this row's place before its refusal. */
  public <T> T checked(Supplier<T> check) {
    try {
      return check.get();
    } catch (IllegalArgumentException e) {
      throw error(String.valueOf(e.getMessage()));
    }
  }

  /** Whether the file has this column, with a value in this row or without. */
  public boolean hasColumn(String column) {
    return header.names().contains(column);
  }

  /** The columns in which this row has a value. */
  public List<String> filledColumns() {
    return header.names().stream().filter(name -> !name.isEmpty() && has(name)).toList();
  }

  /** The value, which is empty if the file has no such column. */
  public String text(String column) {
    int index = header.names().indexOf(column);
    return index < 0 || index >= cells.size() ? "" : cells.get(index);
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
  public int integer(String column) {
    return parsed(column, Spellings::integer);
  }

  public int integerOr(String column, int fallback) {
    return has(column) ? integer(column) : fallback;
  }

  public LocalDate date(String column) {
    return parsed(column, Spellings::date);
  }

  /** One number, before or after which the currency's own sign may stand. */
  public BigDecimal amount(String column, Currency currency) {
    boolean pointIsDecimal =
        header.pointIsDecimal()
            || (header.separator() == ',' && currency.getDefaultFractionDigits() == 3);
    return parsed(column, text -> Amounts.parse(text, currency, pointIsDecimal));
  }
}
