package org.veilcard.simulator.meter;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.veilcard.card.Timing;

/**
 * Priced work, in modelled milliseconds.
 *
 * @param guessedMs the part of the total that rests on guessed prices
 * @param counts each term's count, in the order of their names
 * @param profile the time that went to each function, with the link as {@link Meter#LINK}
 */
public record Cost(
    double computationMs,
    double transferMs,
    double guessedMs,
    Map<String, Long> counts,
    Map<String, Double> profile) {
  /** No work at all. */
  public static final Cost ZERO = new Cost(0, 0, 0, Map.of(), Map.of());

  /** Copies the maps. */
  public Cost {
    counts = Collections.unmodifiableMap(new TreeMap<>(counts));
    profile = Collections.unmodifiableMap(new TreeMap<>(profile));
  }

  /** Computation and transfer together. */
  public double totalMs() {
    return computationMs + transferMs;
  }

  /** The share of the total, from 0 to 1, that rests on guessed prices. */
  public double guessedShare() {
    return totalMs() == 0 ? 0 : guessedMs / totalMs();
  }

  /** This cost as a time that is labelled as modelled. */
  public Timing timing() {
    return new Timing(Timing.Basis.MODELLED, computationMs, transferMs);
  }

  /** The cost of this work and the other together. */
  public Cost plus(Cost other) {
    Map<String, Long> allCounts = new TreeMap<>(counts);
    other.counts.forEach((term, count) -> allCounts.merge(term, count, Long::sum));
    Map<String, Double> allTimes = new TreeMap<>(profile);
    other.profile.forEach((function, ms) -> allTimes.merge(function, ms, Double::sum));
    return new Cost(
        computationMs + other.computationMs,
        transferMs + other.transferMs,
        guessedMs + other.guessedMs,
        allCounts,
        allTimes);
  }
}
