package org.veilcard.simulator.meter;

import de.siegmar.fastcsv.reader.CommentStrategy;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads a chip's price list, as an editor or a spreadsheet in any locale saves it. */
final class PriceList {
  private static final int MAX_BYTES = 1 << 20;
  private static final List<String> COLUMNS = List.of("term", "ms", "basis");
  private static final Set<String> BASES = Set.of("published", "measured", "fitted", "guess");

  /** A comma that cannot be grouping thousands. */
  private static final Pattern DECIMAL_COMMA =
      Pattern.compile("0,.*|.*\\..*,.*|.*,(\\d{1,2}|\\d{4,})(e.*)?");

  private static final Pattern NUMBER =
      Pattern.compile("\\+?(\\d*|[1-9]\\d{0,2}(,\\d{3})+(?=\\.))(\\.\\d*)?(e[-+]?\\d{1,2})?");

  private record Row(long line, String term, String ms, String basis) {}

  private PriceList() {}

  static Map<String, TermPrice> read(String source, InputStream in) throws IOException {
    byte[] bytes = in.readNBytes(MAX_BYTES + 1);
    if (bytes.length > MAX_BYTES) {
      throw new IllegalArgumentException(source + " is over 1 MB, too large for a price list.");
    }
    for (char separator : ",;\t|".toCharArray()) {
      List<Row> rows = rows(bytes, separator);
      if (!rows.isEmpty()) {
        return prices(source, rows);
      }
    }
    throw new IllegalArgumentException(
        source + " is not a price list. It needs rows under the headings term, ms and basis.");
  }

  /** The rows under the heading, or none if this separator does not give a heading. */
  private static List<Row> rows(byte[] bytes, char separator) throws IOException {
    List<CsvRecord> records;
    try (CsvReader<CsvRecord> csv =
        CsvReader.builder()
            .fieldSeparator(separator)
            .detectBomHeader(true)
            .commentStrategy(CommentStrategy.SKIP)
            .allowExtraFields(true)
            .allowMissingFields(true)
            .allowExtraCharsAfterClosingQuote(true)
            .ofCsvRecord(new ByteArrayInputStream(bytes))) {
      records = csv.stream().toList();
    } catch (CsvParseException e) {
      return List.of();
    }
    for (int i = 0; i < records.size(); i++) {
      List<String> heading = records.get(i).getFields().stream().map(PriceList::clean).toList();
      if (heading.containsAll(COLUMNS)) {
        return records.stream()
            .skip(i + 1L)
            .map(record -> row(record, heading))
            .filter(row -> !row.term().startsWith("#"))
            .filter(row -> !(row.term() + row.ms()).isEmpty())
            .toList();
      }
    }
    return List.of();
  }

  private static Row row(CsvRecord record, List<String> heading) {
    List<String> cells =
        COLUMNS.stream()
            .map(heading::indexOf)
            .map(column -> column < record.getFieldCount() ? clean(record.getField(column)) : "")
            .toList();
    return new Row(record.getStartingLineNumber(), cells.get(0), cells.get(1), cells.get(2));
  }

  private static String clean(String cell) {
    return cell.replaceAll("[\\h\\v\\u200B\\uFEFF]", "").toLowerCase(Locale.ROOT);
  }

  private static Map<String, TermPrice> prices(String source, List<Row> rows) {
    boolean decimalComma = rows.stream().anyMatch(r -> DECIMAL_COMMA.matcher(r.ms()).matches());
    Map<String, TermPrice> prices = new HashMap<>();
    for (Row row : rows) {
      String where = source + ", line " + row.line() + ": ";
      String number =
          decimalComma ? row.ms().replace('.', ' ').replace(',', '.').replace(' ', ',') : row.ms();
      if (!NUMBER.matcher(number).matches() || !number.matches("\\+?\\.?\\d.*")) {
        throw new IllegalArgumentException(
            where
                + "the price of '%s' is '%s'. Write milliseconds like 1021%s16."
                    .formatted(row.term(), row.ms(), decimalComma ? "," : "."));
      }
      if (!BASES.contains(row.basis())) {
        throw new IllegalArgumentException(
            where
                + "the basis of '%s' is '%s'. Use measured, published, fitted or guess."
                    .formatted(row.term(), row.basis()));
      }
      TermPrice price =
          new TermPrice(Double.parseDouble(number.replace(",", "")), row.basis().equals("guess"));
      if (row.term().isEmpty() || prices.put(row.term(), price) != null) {
        throw new IllegalArgumentException(
            where + "each row needs a term of its own, and this one has '" + row.term() + "'.");
      }
    }
    return prices;
  }
}
