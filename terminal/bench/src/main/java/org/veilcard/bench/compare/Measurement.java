package org.veilcard.bench.compare;

import java.util.List;

/**
 * The runs of one operation at one size.
 *
 * @param disclosed how many claims a presentation discloses, and 0 for the other operations
 * @param runs the CPU time of each, in milliseconds
 * @param bytes the size of the public key, the credential or the presentation
 * @param secretKeyBytes for key generation, and otherwise 0
 * @param publishedPrimes whether the time of a key leaves out the search for safe primes
 */
public record Measurement(
    String mechanism,
    HostOperation operation,
    int claims,
    int disclosed,
    List<Double> runs,
    int bytes,
    int secretKeyBytes,
    boolean publishedPrimes) {
  public Measurement {
    runs = runs.stream().sorted().toList();
  }

  /** The median. */
  public double ms() {
    return quantile(0.5);
  }

  /** The distance between the quartiles, as a share of the median. */
  double spread() {
    return (quantile(0.75) - quantile(0.25)) / ms();
  }

  /** Interpolates between the two nearest runs. */
  double quantile(double share) {
    double rank = share * (runs.size() - 1);
    double below = runs.get((int) rank);
    return below + (rank - Math.floor(rank)) * (runs.get((int) Math.ceil(rank)) - below);
  }
}
