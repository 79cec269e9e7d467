package org.veilcard.cli.bench;

import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.util.List;
import java.util.Optional;

/** A time that others measured on a card of their own, at 1024 bits. */
record Published(String year, double totalMs, double computationMs) {
  private static final List<NamedCsvRecord> ALL = Resources.table("published.csv");

  /** The figure for the same family of schemes, operation and size. */
  static Optional<Published> beside(Row.Key key) {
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
}
