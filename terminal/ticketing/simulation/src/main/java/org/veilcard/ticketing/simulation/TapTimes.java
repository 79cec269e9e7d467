package org.veilcard.ticketing.simulation;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import org.veilcard.card.EntryReply.Readiness;
import org.veilcard.simulator.SimulatedCard;
import org.veilcard.ticketing.fares.TransferRule;
import org.veilcard.ticketing.gate.FareGate;
import org.veilcard.ticketing.gate.GateFolder;
import org.veilcard.ticketing.gate.TapResult;
import org.veilcard.ticketing.simulation.ReaderField.Mishap;
import org.veilcard.ticketing.sync.Outcome;

/**
 * The modelled times of whole taps, from SELECT to the acknowledgement, after which the gate opens.
 *
 * <p>A run may have no tap of some kind, so a trial before it takes a copy of a card through each.
 */
final class TapTimes {
  /** More taps than a desk prepares for a rider. */
  private static final int MAX_TRIAL_TAPS = 50;

  private static final Duration AFTER_PASSBACK = Duration.ofMinutes(11);
  private static final Duration AFTER_TRANSFERS = Duration.ofMinutes(TransferRule.MAX_MINUTES + 1);

  private final Map<TapResult, List<Double>> inTheRun = new HashMap<>();
  private final Map<TapResult, Double> inTheTrial = new HashMap<>();

  /** When each persistent write of a refill ends, and last of all the refill itself. */
  private final Map<Outcome, List<Double>> refillWrites = new EnumMap<>(Outcome.class);

  /** Taps a copy of a card at a gate of its own, until it has been both unprepared and prepared. */
  void runTrial(SimulatedCard original, GateFolder folder, Instant start) throws IOException {
    SimulatedClock clock = new SimulatedClock(start);
    try (FareGate gate = new FareGate(folder, clock);
        SimulatedCard card = original.copy()) {
      // Whatever the desk has prepared goes first.
      TrialTap tap = trialTap(gate, card, clock, 0);
      for (int taps = 1; taps < MAX_TRIAL_TAPS && isPrepared(tap.result().readiness()); taps++) {
        tap = trialTap(gate, card, clock, 0);
      }
      // Then the card is pulled away one write later each time, until it stays for all of them.
      List<Double> writes = new ArrayList<>();
      do {
        tap = trialTap(gate, card, clock, writes.size() + 1);
        writes.add(tap.field().refillMs());
      } while (!tap.field().refilled() && tap.field().refillMs() > 0);
      if (tap.field().refilled()) {
        refillWrites.put(tap.result().outcome(), writes);
      }
      trialTap(gate, card, clock, 0);
    }
  }

  private record TrialTap(TapResult result, ReaderField field) {}

  private TrialTap trialTap(FareGate gate, SimulatedCard card, SimulatedClock clock, int writes)
      throws IOException {
    ReaderField field = new ReaderField(card, Mishap.NONE, 0);
    TapResult result = gate.serve(field, () -> field.barrierOpens(writes), () -> {});
    inTheTrial.putIfAbsent(result, field.milliseconds());
    clock.advance(result.outcome() == Outcome.RIDE ? AFTER_TRANSFERS : AFTER_PASSBACK);
    return new TrialTap(result, field);
  }

  /**
   * How many writes of the refill end within a dwell. The trial tells that for every card, since a
   * refill does the same work on all.
   */
  int writesWithin(Outcome kind, double dwellMs) {
    return (int)
        refillWrites.getOrDefault(kind, List.of()).stream().filter(end -> end <= dwellMs).count();
  }

  /** Notes a tap of the run that opened the gate without a mishap. */
  void add(TapResult result, double milliseconds) {
    inTheRun.computeIfAbsent(result, unused -> new ArrayList<>()).add(milliseconds);
  }

  OptionalDouble median(Outcome kind, Readiness readiness) {
    TapResult wanted = new TapResult(kind, Optional.of(readiness));
    Double trial = inTheTrial.get(wanted);
    return median(inTheRun.getOrDefault(wanted, trial == null ? List.of() : List.of(trial)));
  }

  static OptionalDouble median(List<Double> unsorted) {
    List<Double> times = unsorted.stream().sorted().toList();
    if (times.isEmpty()) {
      return OptionalDouble.empty();
    }
    return OptionalDouble.of((times.get((times.size() - 1) / 2) + times.get(times.size() / 2)) / 2);
  }

  /** Of all taps that opened the gate, transfers included. */
  OptionalDouble mean() {
    return inTheRun.values().stream().flatMap(List::stream).mapToDouble(ms -> ms).average();
  }

  /** The whole refill of the ticket for which that takes longest. */
  OptionalDouble refill() {
    return refillWrites.values().stream().flatMap(List::stream).mapToDouble(ms -> ms).max();
  }

  /** Of the taps that were admitted on a showing: a transfer has nothing to prepare. */
  double preparedShare() {
    long showings = count(Optional::isPresent);
    return showings == 0 ? 0 : (double) count(TapTimes::isPrepared) / showings;
  }

  private long count(Predicate<Optional<Readiness>> wanted) {
    return inTheRun.entrySet().stream()
        .filter(kind -> wanted.test(kind.getKey().readiness()))
        .mapToLong(kind -> kind.getValue().size())
        .sum();
  }

  private static boolean isPrepared(Optional<Readiness> readiness) {
    return readiness.equals(Optional.of(Readiness.PREPARED));
  }
}
