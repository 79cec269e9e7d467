package org.veilcard.bench.report;

import de.siegmar.fastcsv.reader.CommentStrategy;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.veilcard.bench.timing.TimedRow;

/** A time that others measured on a card of their own, at 1024 bits. */
public record Published(String year, double totalMs, double computationMs) {
  private static final List<NamedCsvRecord> ALL = read();

  /** The figure for the same family of schemes, operation and size. */
  public static Optional<Published> beside(TimedRow.Key key) {
    return ALL.stream()
        .filter(line -> key.scheme().toString().startsWith(line.getField("family")))
        .filter(line -> line.getField("operation").equals(key.step().operation()))
        .filter(line -> Integer.parseInt(line.getField("attributes")) == key.attributes())
        .filter(line -> Integer.parseInt(line.getField("disclosed")) == key.disclosed())
        .findFirst()
        .map(
            line ->
                new Published(
                    line.getField("year"),
                    Double.parseDouble(line.getField("total_ms")),
                    Double.parseDouble(line.getField("computation_ms"))));
  }

  private static List<NamedCsvRecord> read() {
    InputStream table =
        Objects.requireNonNull(Published.class.getResourceAsStream("published.csv"));
    try (CsvReader<NamedCsvRecord> csv =
        CsvReader.builder().commentStrategy(CommentStrategy.SKIP).ofNamedCsvRecord(table)) {
      return csv.stream().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
