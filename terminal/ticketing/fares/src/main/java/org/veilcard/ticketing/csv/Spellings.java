package org.veilcard.ticketing.csv;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Numbers and dates as spreadsheets spell them. What could mean two things is refused. */
final class Spellings {
  private static final Pattern INTEGER = Pattern.compile("([+-]?\\d{1,9})(?:[.,]0{1,2})?");
  private static final Pattern ZERO_FRACTION = Pattern.compile("^(\\d+)[.,]00?$");
  private static final Pattern AMOUNT =
      Pattern.compile(
          "(-?)(\\d{1,12}|[1-9]\\d{0,2}([.,])\\d{3}(?:\\3\\d{3}){0,3})(?:(?!\\3)[.,](\\d{1,17}))?");
  private static final Pattern THOUSAND_OR_FRACTION = Pattern.compile("-?[1-9]\\d{0,2}[.,]\\d{3}");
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

  /** Undoes full-width digits, and an exponent as in 2.50E+00. */
  private static String plain(String text) {
    String narrow = Normalizer.normalize(text, Normalizer.Form.NFKC);
    return narrow.matches("-?\\d(\\.\\d{1,17})?[eE][+-]?\\d{1,2}")
        ? new BigDecimal(narrow).stripTrailingZeros().toPlainString()
        : narrow;
  }

  /** Turns 7.0 back into 7. */
  static String withoutZeroFraction(String text) {
    return ZERO_FRACTION.matcher(text).replaceFirst("$1");
  }

  static String identifier(String text) {
    String narrow = withoutZeroFraction(Normalizer.normalize(text, Normalizer.Form.NFKC));
    if (narrow.matches("\\d{1,3}(\\.\\d{3})+|\\d\\.\\d+[eE][+-]?\\d+")) {
      throw new IllegalArgumentException(
          "looks as if a spreadsheet has changed it. Format the column as text");
    }
    return narrow;
  }

  static int integer(String text) {
    Matcher number = INTEGER.matcher(plain(text));
    if (!number.matches()) {
      throw new IllegalArgumentException("is not a whole number");
    }
    return Integer.parseInt(number.group(1));
  }

  /**
   * @param pointIsDecimal whether the file's separator shows that 1.250 is not a thousand
   */
  static BigDecimal amount(String text, boolean pointIsDecimal) {
    String bare =
        plain(text)
            .replaceAll("[\\p{Sc}\\s\u202f'\u2019]", "")
            .replaceFirst("^(-?)(?=[.,])", "$10");
    if (THOUSAND_OR_FRACTION.matcher(bare).matches() && !(pointIsDecimal && bare.contains("."))) {
      throw new IllegalArgumentException(
          "could be a thousand or a fraction. Write it without a thousands separator");
    }
    Matcher number = AMOUNT.matcher(bare);
    if (!number.matches()) {
      throw new IllegalArgumentException("is not an amount such as 2.50");
    }
    return new BigDecimal(
        number.group(1)
            + number.group(2).replaceAll("[.,]", "")
            + "."
            + Objects.requireNonNullElse(number.group(4), "0"));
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
