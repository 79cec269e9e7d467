package org.veilcard.csv;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Numbers and dates as spreadsheets spell them. What could mean two things is refused. */
public final class Spellings {
  private static final Pattern INTEGER = Pattern.compile("([+-]?\\d{1,9})(?:[.,]0{1,2})?");
  private static final Pattern SCIENTIFIC = Pattern.compile("\\d([.,]\\d{1,17})?[eE][+-][01]\\d");
  private static final Pattern FULL_WIDTH = Pattern.compile("[\uff01-\uff5e\uffe0-\uffe6]+");
  private static final LocalDate SPREADSHEET_DAY_ZERO = LocalDate.of(1899, 12, 30);
  private static final List<DateTimeFormatter> DATES =
      Stream.of(
              "uuuuMMdd",
              "uuuu M d",
              "d M uuuu",
              "M d uuuu",
              "d M uu",
              "M d uu",
              "d MMM uuuu",
              "d MMM uu",
              "d MMMM uuuu",
              "MMM d uuuu",
              "MMMM d uuuu",
              "EEEE MMMM d uuuu",
              "EEEE d MMMM uuuu")
          .map(
              pattern ->
                  new DateTimeFormatterBuilder()
                      .parseCaseInsensitive()
                      .appendPattern(pattern)
                      .toFormatter(Locale.ENGLISH)
                      .withResolverStyle(ResolverStyle.STRICT))
          .toList();

  private Spellings() {}

  /** Undoes full-width digits and signs, and leaves others such as ² and ½ as they are. */
  public static String narrow(String text) {
    return FULL_WIDTH
        .matcher(text)
        .replaceAll(
            wide ->
                Matcher.quoteReplacement(Normalizer.normalize(wide.group(), Normalizer.Form.NFKC)));
  }

  /** Whether this is a spreadsheet's 2.50E+00. Nobody types a number so, and 2e50 is a slip. */
  static boolean isScientific(String text) {
    return SCIENTIFIC.matcher(text).matches();
  }

  static int integer(String text) {
    String narrow = narrow(text);
    Matcher number =
        INTEGER.matcher(
            isScientific(narrow)
                ? new BigDecimal(narrow.replace(',', '.')).stripTrailingZeros().toPlainString()
                : narrow);
    if (!number.matches()) {
      throw new IllegalArgumentException("is not a whole number");
    }
    return Integer.parseInt(number.group(1));
  }

  static LocalDate date(String text) {
    if (text.matches("\\d{5}")) {
      return SPREADSHEET_DAY_ZERO.plusDays(Integer.parseInt(text));
    }
    String day = text.replaceFirst("[T ]\\d{1,2}:\\d\\d.*$", "");
    String words = day.replaceAll("[-/.,\\s]+", " ").strip();
    // No country writes the month first with points.
    boolean dayFirst = day.matches("\\d{1,2}\\.\\d{1,2}\\.\\d+");
    List<LocalDate> readings =
        DATES.stream().flatMap(format -> read(words, format)).distinct().toList();
    if (readings.isEmpty()) {
      throw new IllegalArgumentException("is not a date such as 2027-03-31");
    }
    if (readings.size() > 1 && !dayFirst) {
      throw new IllegalArgumentException(
          "could be " + readings.get(0) + " or " + readings.get(1) + ". Write the one you mean");
    }
    return readings.get(0);
  }

  private static Stream<LocalDate> read(String words, DateTimeFormatter format) {
    try {
      return Stream.of(LocalDate.parse(words, format));
    } catch (DateTimeParseException e) {
      return Stream.empty();
    }
  }
}
