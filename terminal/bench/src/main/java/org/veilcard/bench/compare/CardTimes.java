package org.veilcard.bench.compare;

import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.veilcard.bench.render.Chart;
import org.veilcard.bench.render.Grid;
import org.veilcard.bench.timing.Model;
import org.veilcard.bench.timing.Results;
import org.veilcard.bench.timing.Step;
import org.veilcard.bench.timing.TimedRow;
import org.veilcard.bench.timing.Workload;
import org.veilcard.credentials.Scheme;
import org.veilcard.mechanisms.Mechanism;

/** The modelled time on each card, for those mechanisms that a card proves. */
public final class CardTimes {
  public static final String CAVEAT =
      "Modelled, not measured: ms from the card code's counted work and a price list, with the"
          + " transfer.\n5 attributes, of which 2 are disclosed. Where a scheme has tokens, issuing gives one.";

  private static final int ATTRIBUTES = 5;
  private static final List<String> CHIPS = List.of("j3r180", "sle78");

  private record Line(String mechanism, String card, Map<Step, TimedRow> steps) {
    /** Empty for a prepared showing, if the scheme has none. */
    Optional<TimedRow> at(Step step) {
      return Optional.ofNullable(steps.get(step));
    }
  }

  private final List<Line> lines = new ArrayList<>();
  private final List<String> leftOut = new ArrayList<>();

  private CardTimes() {}

  /** Runs each scheme on the simulated cards. One that cannot be run is named, with the reason. */
  public static CardTimes model(List<Mechanism> mechanisms) {
    CardTimes times = new CardTimes();
    for (Mechanism mechanism : mechanisms) {
      mechanism
          .cardScheme()
          .ifPresent(scheme -> CHIPS.forEach(chip -> times.add(mechanism.name(), scheme, chip)));
    }
    return times;
  }

  public boolean isEmpty() {
    return lines.isEmpty();
  }

  /** A sentence for each card that has no figure for a scheme. */
  public List<String> leftOut() {
    return List.copyOf(leftOut);
  }

  public Grid grid() {
    Grid grid = Grid.of(2, "Mechanism", "Card", "Issue", "Show", "Show, prepared");
    for (Line line : lines) {
      grid.add(
          line.mechanism,
          line.card,
          line.at(Step.ISSUE).map(TimedRow::totalMs),
          line.at(Step.SHOW).map(TimedRow::totalMs),
          line.at(Step.SHOW_PREPARED).map(TimedRow::totalMs));
    }
    return grid;
  }

  Chart chart(String title, Step step) {
    Chart chart = new Chart(title);
    for (Line line : lines) {
      line.at(step)
          .ifPresent(
              row ->
                  chart.add(
                      line.mechanism + ", " + line.card,
                      row.computationMs(),
                      row.transferMs(),
                      Grid.number(row.totalMs())));
    }
    return chart;
  }

  private void add(String mechanism, Scheme scheme, String chip) {
    Model model = Model.of(chip);
    if (!model.spec().profile().schemes(model.spec().platform()).contains(scheme)) {
      leftOut.add("The card code for " + chip + " does not have " + mechanism + ".");
      return;
    }
    Workload workload =
        Workload.of(
            scheme, ATTRIBUTES, List.of(Workload.USUAL_DISCLOSED), Workload.showingsOf(scheme));
    try {
      Results results = model.run(workload);
      Map<Step, TimedRow> steps = new EnumMap<>(Step.class);
      results.rows().forEach(row -> steps.put(row.key().step(), row));
      lines.add(new Line(mechanism, results.card(), steps));
    } catch (IOException e) {
      // The MULTOS card needs a C compiler, and the host's figures are worth having without it.
      leftOut.add("There is no figure for " + mechanism + " on " + chip + ". " + e.getMessage());
    }
  }
}
