package org.veilcard.bench.calibration;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/**
 * What one experiment found: the sum of each count times its price is this time.
 *
 * @param unknowns the terms whose price this equation decides
 */
record Equation(List<String> unknowns, Map<String, Double> counts, double ms) {
  /** Each sweep leaves at most a fifth of the error, in the experiments that overlap the most. */
  private static final int SWEEPS = 40;

  /**
   * Solves each equation for its own unknowns in turn, over and over (Gauss-Seidel). That converges
   * because the experiments are built so that each is mostly about its own term. Noise may make no
   * price negative.
   *
   * @param start a price for every term; those that no equation decides keep it
   */
  static Map<String, Double> solve(List<Equation> equations, Map<String, Double> start) {
    Map<String, Double> prices = new HashMap<>(start);
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
      equations.forEach(equation -> equation.decide(prices, start));
    }
    return prices;
  }

  private void decide(Map<String, Double> prices, Map<String, Double> start) {
    ToDoubleFunction<String> weight =
        term -> unknowns.size() == 1 ? 1 : start.getOrDefault(term, 0.0);
    double unexplainedMs = ms;
    double weighted = 0;
    for (Map.Entry<String, Double> count : counts.entrySet()) {
      if (unknowns.contains(count.getKey())) {
        weighted += count.getValue() * weight.applyAsDouble(count.getKey());
      } else {
        unexplainedMs -= count.getValue() * prices.getOrDefault(count.getKey(), 0.0);
      }
    }
    if (weighted <= 0) {
      throw new IllegalStateException("The experiment for " + unknowns + " does not count them.");
    }
    for (String term : unknowns) {
      prices.put(term, Math.max(0, unexplainedMs) / weighted * weight.applyAsDouble(term));
    }
  }
}
