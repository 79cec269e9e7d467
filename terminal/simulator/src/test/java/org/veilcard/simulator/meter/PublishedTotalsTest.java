package org.veilcard.simulator.meter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Prices the operations counted in the 2013 Idemix card, against that card's logged times. */
class PublishedTotalsTest {
  private static final Path CARDS =
      Path.of(System.getProperty("veilcard.root")).resolveSibling("shared").resolve("cards");

  @Test
  void reproducesEveryTotalWithinFourPercent() throws IOException {
    assumeTrue(
        Files.isDirectory(CARDS) || "1".equals(System.getenv("VEILCARD_FULL")),
        "needs the published timings in " + CARDS);
    List<NamedCsvRecord> commands = read("sle78_commands.csv");
    List<NamedCsvRecord> runs = read("sle78_protocols.csv");
    Meter meter = new Meter(Chip.load("sle78"), ReaderLink.CONTACT);

    assertThat(runs).hasSize(14);
    for (NamedCsvRecord run : runs) {
      WorkTally tally = new WorkTally();
      for (NamedCsvRecord command : commands) {
        List<String> columns = command.getHeader();
        for (String term : columns.subList(columns.indexOf("select"), columns.size())) {
          tally.add(command.getField("command"), term, times(command, run) * number(command, term));
        }
      }
      assertThat(meter.price(tally).totalMs())
          .as("%s", run.getFields())
          .isCloseTo(Double.parseDouble(run.getField("total_ms")), withinPercentage(4));
    }
  }

  /** How often a run sends a command. As in the paper, SELECT and the PIN are left out. */
  private static long times(NamedCsvRecord command, NamedCsvRecord run) {
    for (String column : List.of("protocol", "attributes", "disclosed")) {
      String value = command.getField(column);
      if (!value.isEmpty() && !value.equals(run.getField(column))) {
        return 0;
      }
    }
    return switch (command.getField("command")) {
      case "select", "verify_pin" -> 0;
      case "key_R" -> number(run, "attributes") + 1;
      case "attribute" -> number(run, "attributes");
      case "get_attribute" -> number(run, "disclosed");
      case "get_m_hat" -> number(run, "attributes") - number(run, "disclosed") + 1;
      default -> 1;
    };
  }

  private static long number(NamedCsvRecord record, String column) {
    return Long.parseLong(record.getField(column));
  }

  private static List<NamedCsvRecord> read(String name) throws IOException {
    try (CsvReader<NamedCsvRecord> csv =
        CsvReader.builder().ofNamedCsvRecord(CARDS.resolve(name))) {
      return csv.stream().toList();
    }
  }
}
