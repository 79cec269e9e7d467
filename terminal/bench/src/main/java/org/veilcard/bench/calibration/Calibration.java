package org.veilcard.bench.calibration;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.veilcard.card.Timing;
import org.veilcard.card.Transport;
import org.veilcard.simulator.Platform;
import org.veilcard.simulator.SimulatedCard;
import org.veilcard.simulator.meter.Chip;
import org.veilcard.simulator.meter.Cost;
import org.veilcard.simulator.meter.ReaderLink;

/**
 * Times each term of a price list on a card that has the calibration application.
 *
 * <p>The card gives only the time of each experiment. What the experiment consists of comes from a
 * simulated twin, which runs the same application under the meter. So the prices fit the meter's
 * own way of counting, and nothing about the card's speed is assumed.
 */
public final class Calibration {
  /** Loops alternate between two inputs, so they run an even number of times. */
  static final int FEWEST_REPETITIONS = 2;

  /** Long against a reader's jitter, and short enough to spare the card's memory. */
  private static final double LOOP_MS = 150;

  private static final int MOST_REPETITIONS = 10_000;

  /** A whole command is quick, so it can be timed more often. */
  private static final int ROUNDS_OF_WHOLE_COMMANDS = 5;

  /** Hears which term is about to be timed. */
  @FunctionalInterface
  public interface Progress {
    void timing(String term, int done, int total);
  }

  private final Chip usual;
  private final ReaderLink link;
  private final int rounds;
  private final Subject subject;
  private final SimulatedCard twin;
  private final Subject twinSubject;
  private Timing.Basis basis = Timing.Basis.MODELLED;

  private Calibration(Transport card, SimulatedCard twin, int rounds) throws IOException {
    this.twin = twin;
    this.rounds = rounds;
    usual = twin.meter().chip();
    link = twin.meter().link();
    subject = new Subject(card);
    twinSubject = new Subject(twin);
  }

  /**
   * Runs every experiment. This needs no PIN or key, and leaves Veilcard's data alone.
   *
   * @param link the link that the card is on, which names the rows for transfer
   * @param rounds how many timings of each experiment the median is taken from
   * @throws IOException if the card lacks the calibration application, or is lost
   */
  public static CalibratedPrices run(
      Transport card, Platform platform, ReaderLink link, int rounds, Progress progress)
      throws IOException {
    if (rounds < 1) {
      throw new IllegalArgumentException("Calibrating takes at least one round.");
    }
    try (SimulatedCard twin = SimulatedCard.blank(platform)) {
      twin.priceAs(twin.meter().chip(), link);
      return new Calibration(card, twin, rounds).runAll(progress);
    }
  }

  private CalibratedPrices runAll(Progress progress) throws IOException {
    List<Experiment> experiments = Experiments.of(usual, link);
    List<Equation> equations = new ArrayList<>();
    List<String> lacking = new ArrayList<>();
    for (int i = 0; i < experiments.size(); i++) {
      Experiment experiment = experiments.get(i);
      progress.timing(experiment.terms().get(0), i, experiments.size());
      if (subject.setUp(experiment) && twinSubject.setUp(experiment)) {
        equations.add(experiment.repeats() ? timeLoop(experiment) : timeWhole(experiment));
      } else {
        lacking.addAll(experiment.terms());
      }
    }
    Map<String, Double> start = new HashMap<>();
    usual.prices().forEach((term, price) -> start.put(term, price.ms()));
    Map<String, Double> timed = Equation.solve(equations, start);
    timed.keySet().retainAll(equations.stream().flatMap(e -> e.unknowns().stream()).toList());
    return new CalibratedPrices(usual, link, basis, timed, lacking);
  }

  /** The difference between a long loop and an empty one leaves out the link and the set-up. */
  private Equation timeLoop(Experiment experiment) throws IOException {
    Cost empty = cost(experiment, 0);
    Cost few = cost(experiment, FEWEST_REPETITIONS);
    Map<String, Double> counts = new HashMap<>();
    few.counts()
        .forEach(
            (term, count) ->
                counts.put(
                    term,
                    (count - empty.counts().getOrDefault(term, 0L)) / (double) FEWEST_REPETITIONS));
    double turns = Math.max(1, LOOP_MS / (few.totalMs() - empty.totalMs()));
    int count = (int) Math.min(MOST_REPETITIONS, FEWEST_REPETITIONS * Math.floor(turns));
    double[] times = new double[rounds];
    for (int round = 0; round < rounds; round++) {
      times[round] = (time(experiment, count) - time(experiment, 0)) / count;
    }
    return new Equation(experiment.terms(), counts, median(times));
  }

  private Equation timeWhole(Experiment experiment) throws IOException {
    Map<String, Double> counts = new HashMap<>();
    cost(experiment, 0).counts().forEach((term, count) -> counts.put(term, (double) count));
    double[] times = new double[ROUNDS_OF_WHOLE_COMMANDS * rounds];
    for (int round = 0; round < times.length; round++) {
      times[round] = time(experiment, 0);
    }
    return new Equation(experiment.terms(), counts, median(times));
  }

  private Cost cost(Experiment experiment, int count) throws IOException {
    twinSubject.run(experiment, count);
    return twin.lastCost();
  }

  private double time(Experiment experiment, int count) throws IOException {
    Timing timing = subject.run(experiment, count);
    basis = timing.basis();
    return timing.totalMs();
  }

  private static double median(double[] values) {
    Arrays.sort(values);
    return (values[(values.length - 1) / 2] + values[values.length / 2]) / 2;
  }
}
