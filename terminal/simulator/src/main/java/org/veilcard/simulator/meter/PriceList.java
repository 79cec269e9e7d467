package org.veilcard.simulator.meter;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.veilcard.csv.CsvFile;
import org.veilcard.csv.CsvRow;

/** Reads a chip's price list, as an editor or a spreadsheet in any locale saves it. */
final class PriceList {
  private static final Set<String> FROM_A_CHIP = Set.of("published", "measured", "fitted");

  /** Calibrating a simulated card gives the last two. */
  private static final Set<String> FROM_NO_CHIP = Set.of("guess", "modelled", "simulator");

  /** A comma that cannot be grouping thousands. */
  private static final Pattern DECIMAL_COMMA =
      Pattern.compile("0,.*|.*\\..*,.*|.*,(\\d{1,2}|\\d{4,})(e.*)?");

  private static final Pattern NUMBER =
      Pattern.compile("\\+?(\\d*|[1-9]\\d{0,2}(,\\d{3})+(?=\\.))(\\.\\d*)?(e[-+]?\\d{1,2})?");

  private static final Pattern THOUSANDS_SPACE = Pattern.compile("(?<=\\d)\\h(?=\\d{3}\\b)");

  private PriceList() {}

  static Map<String, TermPrice> read(CsvFile file) {
    List<CsvRow> rows =
        file.withComments().rows("term", "ms", "basis").stream()
            .filter(row -> row.has("term") || row.has("ms"))
            .toList();
    boolean decimalComma =
        rows.stream().anyMatch(row -> DECIMAL_COMMA.matcher(cell(row, "ms")).matches());
    Map<String, TermPrice> prices = new HashMap<>();
    for (CsvRow row : rows) {
      String term = cell(row, "term");
      String basis = cell(row, "basis");
      double ms = milliseconds(row, decimalComma);
      if (!FROM_A_CHIP.contains(basis) && !FROM_NO_CHIP.contains(basis)) {
        throw row.error(
            "the basis of '%s' is '%s'. Use measured, published, fitted or guess"
                .formatted(term, basis));
      }
      if (term.isEmpty()
          || prices.put(term, new TermPrice(ms, FROM_NO_CHIP.contains(basis))) != null) {
        throw row.error("each row needs a term of its own, and this one has '" + term + "'");
      }
    }
    return prices;
  }

  private static double milliseconds(CsvRow row, boolean decimalComma) {
    String text = cell(row, "ms");
    String number =
        decimalComma ? text.replace('.', ' ').replace(',', '.').replace(' ', ',') : text;
    if (!NUMBER.matcher(number).matches() || !number.matches("\\+?\\.?\\d.*")) {
      throw row.error(
          "the price of '%s' is '%s'. Write milliseconds like 1021%s16"
              .formatted(cell(row, "term"), text, decimalComma ? "," : "."));
    }
    return Double.parseDouble(number.replace(",", ""));
  }

  /** In lower case, and without the spaces that group thousands. */
  private static String cell(CsvRow row, String column) {
    return THOUSANDS_SPACE.matcher(row.text(column)).replaceAll("").toLowerCase(Locale.ROOT);
  }
}
