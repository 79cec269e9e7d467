package org.veilcard.simulator.meter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.veilcard.csv.CsvFile;
import org.veilcard.csv.CsvRow;

/** Prices the operations counted in the 2013 Idemix card, against that card's logged times. */
class PublishedTotalsTest {
  private static final Path CARDS =
      Path.of(System.getProperty("veilcard.root")).resolveSibling("shared").resolve("cards");

  @Test
  void reproducesEveryTotalWithinFourPercent() throws IOException {
    assumeTrue(
        Files.isDirectory(CARDS) || "1".equals(System.getenv("VEILCARD_FULL")),
        "needs the published timings in " + CARDS);
    List<CsvRow> commands = read("sle78_commands.csv");
    List<CsvRow> runs = read("sle78_protocols.csv");
    Meter meter = new Meter(Chip.load("sle78"), ReaderLink.CONTACT);

    assertThat(runs).hasSize(14);
    for (CsvRow run : runs) {
      WorkTally tally = new WorkTally();
      for (CsvRow command : commands) {
        List<String> columns = command.filledColumns();
        for (String term : columns.subList(columns.indexOf("select"), columns.size())) {
          tally.add(command.text("command"), term, times(command, run) * number(command, term));
        }
      }
      assertThat(meter.price(tally).totalMs())
          .as("%s", run.place())
          .isCloseTo(Double.parseDouble(run.text("total_ms")), withinPercentage(4));
    }
  }

  /** How often a run sends a command. As in the paper, SELECT and the PIN are left out. */
  private static long times(CsvRow command, CsvRow run) {
    for (String column : List.of("protocol", "attributes", "disclosed")) {
      String value = command.text(column);
      if (!value.isEmpty() && !value.equals(run.text(column))) {
        return 0;
      }
    }
    return switch (command.text("command")) {
      case "select", "verify_pin" -> 0;
      case "key_R" -> number(run, "attributes") + 1;
      case "attribute" -> number(run, "attributes");
      case "get_attribute" -> number(run, "disclosed");
      case "get_m_hat" -> number(run, "attributes") - number(run, "disclosed") + 1;
      default -> 1;
    };
  }

  private static long number(CsvRow record, String column) {
    return Long.parseLong(record.text(column));
  }

  private static List<CsvRow> read(String name) {
    return CsvFile.of(CARDS.resolve(name), UTF_8).rows("protocol");
  }
}
