package org.veilcard.bench.compare;

import java.util.Comparator;
import java.util.List;
import org.veilcard.mechanisms.Mechanism;

/**
 * What to measure.
 *
 * @param shares how much of a credential to disclose, in per cent; a part of a claim counts whole
 * @param runs the least number of timed runs of an operation; a quick one gets more
 * @param safePrimes whether the time of a key includes the search for its primes
 */
public record ComparisonPlan(
    List<Mechanism> mechanisms,
    List<Integer> claims,
    List<Integer> shares,
    int runs,
    boolean safePrimes) {
  public ComparisonPlan {
    mechanisms = List.copyOf(mechanisms);
    claims = claims.stream().distinct().sorted().toList();
    shares = shares.stream().distinct().sorted().toList();
  }

  static int disclosed(int claims, int share) {
    return (claims * share + 99) / 100;
  }

  /** The share that the summaries use: the one nearest to a half. */
  int usualShare() {
    return shares.stream().min(Comparator.comparing(share -> Math.abs(share - 50))).orElseThrow();
  }
}
