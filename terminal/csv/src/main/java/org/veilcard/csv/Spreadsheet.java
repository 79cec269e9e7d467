package org.veilcard.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

/** Writes CSV in which a spreadsheet finds no formula. */
public final class Spreadsheet {
  private static final Pattern FORMULA = Pattern.compile("'*\\s*[-=+@].*", Pattern.DOTALL);

  private Spreadsheet() {}

  /** As {@link #text}, behind the byte order mark that tells a spreadsheet that it is UTF-8. */
  public static byte[] of(List<String> header, List<? extends List<?>> rows) {
    return ("\ufeff" + text(header, rows)).getBytes(UTF_8);
  }

  /** Numbers stay numbers, null is empty, and text that looks like a formula gets an apostrophe. */
  public static String text(List<String> header, List<? extends List<?>> rows) {
    StringBuilder text = new StringBuilder();
    try (CSVPrinter printer = new CSVPrinter(text, CSVFormat.RFC4180)) {
      printer.printRecord(header.stream().map(Spreadsheet::guard));
      for (List<?> row : rows) {
        printer.printRecord(row.stream().map(Spreadsheet::guard));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static String guard(@Nullable Object cell) {
    if (cell instanceof Number) {
      return cell.toString();
    }
    // Where the list separator is a semicolon, a spreadsheet starts a new cell after one.
    String text = Objects.toString(cell, "").replaceAll("([;\t]\\s*)(?=[-=+@])", "$1'");
    return FORMULA.matcher(text).matches() ? "'" + text : text;
  }

  /** Undoes the apostrophes, so that a written file reads back as it was. */
  static String unguard(String cell) {
    if (cell.indexOf('\'') < 0) {
      return cell;
    }
    String text = cell.replaceAll("([;\t]\\s*)'(?=[-=+@])", "$1");
    return text.startsWith("'") && FORMULA.matcher(text).matches() ? text.substring(1) : text;
  }
}
