package org.veilcard.bench.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.veilcard.bench.timing.TimedRow;
import org.veilcard.csv.CsvFile;
import org.veilcard.csv.CsvRow;

/** A time that others measured on a card of their own, at 1024 bits. */
public record Published(String year, double totalMs, double computationMs) {
  private static final List<CsvRow> ALL = read();

  /** The figure for the same family of schemes, operation and size. */
  public static Optional<Published> beside(TimedRow.Key key) {
    return ALL.stream()
        .filter(line -> key.scheme().toString().startsWith(line.text("family")))
        .filter(line -> line.text("operation").equals(key.step().operation()))
        .filter(line -> line.integer("attributes") == key.attributes())
        .filter(line -> line.integer("disclosed") == key.disclosed())
        .findFirst()
        .map(
            line ->
                new Published(
                    line.text("year"),
                    Double.parseDouble(line.text("total_ms")),
                    Double.parseDouble(line.text("computation_ms"))));
  }

  private static List<CsvRow> read() {
    String name = "published.csv";
    return CsvFile.of(
            name, () -> Objects.requireNonNull(Published.class.getResourceAsStream(name)), UTF_8)
        .withComments()
        .rows("family");
  }
}
