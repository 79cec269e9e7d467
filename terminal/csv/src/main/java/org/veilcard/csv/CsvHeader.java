package org.veilcard.csv;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.veilcard.credentials.BadInputException;

/**
 * A file's header row, and what it shows about the rows below it.
 *
 * @param pointIsDecimal whether 1.250 is known not to be a thousand
 * @param record the header's number among the file's records
 * @param names in lower case, with underscores for spaces and hyphens
 */
record CsvHeader(
    String file, char separator, boolean pointIsDecimal, long record, List<String> names) {
  private static final Pattern GAP = Pattern.compile("[\\s-]+");

  CsvHeader {
    Set<String> seen = new HashSet<>();
    for (String name : names) {
      if (!name.isEmpty() && !seen.add(name)) {
        throw new BadInputException(file + ": the header has the column " + name + " twice.");
      }
    }
  }

  static List<String> columnNames(List<String> cells) {
    return cells.stream().map(CsvHeader::columnName).toList();
  }

  private static String columnName(String cell) {
    return GAP.matcher(cell.toLowerCase(Locale.ROOT)).replaceAll("_");
  }

  /** Lists that were pasted together have the header more than once. */
  boolean isRepeatedIn(List<String> cells) {
    return columnName(cells.get(0)).equals(names.get(0)) && columnNames(cells).equals(names);
  }
}
