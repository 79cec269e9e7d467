package org.veilcard.bench.manual;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.veilcard.bench.render.Grid;
import org.veilcard.credentials.Capability;
import org.veilcard.credentials.Scheme;
import org.veilcard.simulator.meter.Chip;

/**
 * The pilot's times, from what {@code pilot simulate --json} printed. They come from files, so that
 * the bench needs no part of the pilot.
 *
 * @param folder has {@code SCHEME.CHIP.json} for each scheme of passes, at both ends of the range
 */
record PilotFigures(Path folder) {
  /** A field of the simulation's report, for a season whose passes are of that scheme. */
  private record Line(String work, Scheme passes, String field, Optional<Integer> targetMs) {
    Line(String work, String field, int targetMs) {
      this(work, Scheme.BBS, field, Optional.of(targetMs));
    }
  }

  private static final List<Line> LINES =
      List.of(
          new Line("Pass, prepared", "pass_tap_ms", 150),
          new Line("Pass, nothing prepared", "unprepared_pass_tap_ms", 400),
          new Line("Ride, prepared", "ride_tap_ms", 150),
          new Line("Ride, nothing prepared", "unprepared_ride_tap_ms", 330),
          new Line("Preparing the next tap, after the gate has opened", "refill_ms", 280),
          new Line("Selling a pass to an enrolled rider", "pass_sale_ms", 3_000),
          new Line("Idemix pass, prepared", Scheme.IDEMIX_2048, "pass_tap_ms", Optional.empty()),
          new Line(
              "Idemix pass, nothing prepared",
              Scheme.IDEMIX_2048,
              "unprepared_pass_tap_ms",
              Optional.empty()));

  Grid table() throws IOException {
    Grid grid = Grid.of(1, "In the pilot", "Total", "Slow", "Target");
    for (Line line : LINES) {
      double ms = read(line.passes(), Suite.J3R180.chip().name(), line.field());
      grid.add(
          line.work(),
          ms,
          read(line.passes(), Chip.SLOW_J3R180, line.field()),
          line.targetMs().map(target -> CardTables.verdict(ms, target)).orElse(""));
    }
    return grid;
  }

  /** The range of a whole tap with the ticket that the pilot makes of a scheme. */
  String tap(Scheme scheme, boolean prepared) throws IOException {
    boolean ride = scheme.has(Capability.TOKENS);
    Scheme passes = ride ? Scheme.BBS : scheme;
    String field = (prepared ? "" : "unprepared_") + (ride ? "ride" : "pass") + "_tap_ms";
    return Grid.number(read(passes, Suite.J3R180.chip().name(), field))
        + " to "
        + Grid.number(read(passes, Chip.SLOW_J3R180, field));
  }

  private double read(Scheme passes, String chip, String field) throws IOException {
    Path file = folder.resolve(passes + "." + chip + ".json");
    JsonNode figure = new ObjectMapper().readTree(file.toFile()).path(field);
    if (!figure.isNumber()) {
      throw new IOException(file + " has no figure for " + field + ".");
    }
    return figure.asDouble();
  }
}
