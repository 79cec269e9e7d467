package org.veilcard.bench.manual;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.veilcard.bench.timing.PoolUse;
import org.veilcard.bench.timing.Sample;
import org.veilcard.bench.timing.TimedRow;
import org.veilcard.csv.CsvFile;
import org.veilcard.csv.Spreadsheet;
import org.veilcard.simulator.meter.Chip;

/** What each figure counted when {@code make bench} last ran. */
final class Baseline {
  static final String FILE = "terminal/bench/baseline.csv";

  /** The measures that change with the C compiler. */
  static final Set<String> WITH_CODE = Set.of("total_ms", "select_ms", "code_steps");

  private static final String FIGURE = "figure";

  private Baseline() {}

  static Map<String, Long> measures(Figure figure) {
    TimedRow row = figure.row();
    Sample run = row.typical();
    long steps = 0;
    for (String term :
        List.of("basic_block", "bytecode_access", "bytecode_call", "bytecode_other")) {
      steps += run.cost().counts().getOrDefault(term, 0L);
    }
    Chip chip = figure.model().chip();
    double blocksMs = chip.runsBytecode() ? 0 : steps * chip.price("basic_block").ms();
    Map<String, Long> measures = new LinkedHashMap<>();
    measures.put("total_ms", (long) Math.ceil(row.totalMs()));
    measures.put("ms_without_c_blocks", (long) Math.ceil(row.totalMs() - blocksMs));
    measures.put("select_ms", (long) Math.ceil(row.selectMs()));
    measures.put("code_steps", steps);
    measures.put("apdus", (long) run.apdus().size());
    measures.put("bytes", (long) run.bytes());
    measures.put("persistent_writes", run.persistentWrites());
    measures.put("bytes_per_showing", row.storage().map(PoolUse::perShowing).orElse(0L));
    return measures;
  }

  static long recorded(Path file, Figure figure, String measure) {
    return CsvFile.of(file, UTF_8).rows(FIGURE).stream()
        .filter(line -> line.text(FIGURE).equals(figure.toString()))
        .mapToLong(line -> Long.parseLong(line.text(measure)))
        .findFirst()
        .orElseThrow(
            () -> new IllegalStateException(figure + " is not recorded. Run 'make bench'."));
  }

  static void write(Path file, List<Figure> figures) throws IOException {
    String table =
        Spreadsheet.text(
            line(FIGURE, measures(figures.get(0)).keySet()),
            figures.stream().map(figure -> line(figure, measures(figure).values())).toList());
    Files.writeString(file, table.replace("\r\n", "\n"));
  }

  private static List<String> line(Object first, Collection<?> rest) {
    return Stream.concat(Stream.of(first), rest.stream()).map(String::valueOf).toList();
  }
}
