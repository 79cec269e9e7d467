package org.veilcard.ticketing.desk;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.veilcard.csv.CsvRow;
import org.veilcard.csv.Spellings;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.office.Names;

/**
 * Reads the column {@code rider} of a list. A spreadsheet takes a rider's number for a quantity and
 * rewrites it, and the rider would then get a second card under the new one.
 */
final class RiderNumbers {
  private static final String ADVICE = "Format the column as text, and correct the number";

  /** 42.0, 1.234, 1,234.00, 1.23457E+11, and 3-1 turned into 1-Mar or 2027-03-01. */
  private static final Pattern REWRITTEN =
      Pattern.compile(
          "\\d+[.,]0+|\\d{1,3}([.,' ]\\d{3})+([.,]0+)?|\\d[.,]\\d+e[+-]?\\d+|\\de[+-]\\d+"
              + "|(\\d{1,2}[-.])?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)-\\d{2,4}"
              + "|\\d{1,2}-(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
              + "|(19|20)\\d\\d-(0\\d|1[0-2])-[0-3]\\d",
          Pattern.CASE_INSENSITIVE);

  private static final Pattern DIGITS = Pattern.compile("\\d+");
  private static final Pattern LEADING_ZEROS = Pattern.compile("^0+(?=\\d)");

  /** A spreadsheet keeps this many digits of a number, and writes zeros for the rest. */
  private static final int DIGITS_KEPT = 15;

  /** So many zeros in those places, and never another digit, are a chance of one in a thousand. */
  private static final int TELLING_ZEROS = 3;

  private final Set<String> known;
  private final Map<String, String> knownByKey = new HashMap<>();
  private final Map<String, String> knownByRounding = new HashMap<>();
  private long zerosPastKept;
  private boolean otherDigitsPastKept;
  private String firstRounded = "";

  /**
   * @param known the riders whom the office has
   */
  RiderNumbers(Collection<String> known) {
    this.known = new HashSet<>(known);
    for (String id : known) {
      knownByKey.put(key(id), id);
      knownByRounding.put(rounded(key(id)), id);
    }
  }

  /** What stays of a number when its leading zeros go, or it is typed in another case. */
  static String key(String id) {
    return DIGITS.matcher(id).matches()
        ? LEADING_ZEROS.matcher(id).replaceFirst("")
        : id.toLowerCase(Locale.ROOT);
  }

  private static String rounded(String key) {
    return isLong(key)
        ? key.substring(0, DIGITS_KEPT) + "0".repeat(key.length() - DIGITS_KEPT)
        : key;
  }

  private static boolean isLong(String key) {
    return key.length() > DIGITS_KEPT && DIGITS.matcher(key).matches();
  }

  /** Notes a rider whom the list has just added to the office. */
  void add(String id) {
    known.add(id);
  }

  boolean isKnown(String id) {
    return known.contains(id);
  }

  /** The row's number, unless it has been rewritten or is another spelling of a known rider's. */
  String read(CsvRow row) {
    String id = Spellings.narrow(row.required("rider"));
    String key = key(id);
    otherDigitsPastKept |= !rounded(key).equals(key);
    if (isKnown(id)) {
      return id;
    }
    if (REWRITTEN.matcher(id).matches()) {
      throw row.error("rider \"" + id + "\" looks as if a spreadsheet has changed it. " + ADVICE);
    }
    row.checked(() -> Names.identifier("a rider", id));
    String twin = knownByRounding.getOrDefault(key, knownByKey.get(key));
    if (twin != null) {
      throw row.error(twins(id, twin + ", whom the office has"));
    }
    if (isLong(key)) {
      zerosPastKept += key.length() - DIGITS_KEPT;
      firstRounded = firstRounded.isEmpty() ? row.place() + ": rider " + id : firstRounded;
    }
    return id;
  }

  /** What to say of two numbers that are probably one rider's. */
  static String twins(String id, String other) {
    return "rider %s looks like rider %s, and would get a second card. %s"
        .formatted(id, other, ADVICE);
  }

  /** Refuses a list, once it has been read, in which every long number has lost its last digits. */
  void requireWholeNumbers() {
    if (zerosPastKept >= TELLING_ZEROS && !otherDigitsPastKept) {
      throw new PilotException(
          "%s and every other long number end in zeros, as if a spreadsheet kept only %d digits. %s."
              .formatted(firstRounded, DIGITS_KEPT, ADVICE));
    }
  }
}
