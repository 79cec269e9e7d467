package org.veilcard.credentials;

/** Hears how key generation is going. Calls come one at a time, on the caller's thread. */
@FunctionalInterface
public interface Progress {
  /** Ignores every report. */
  Progress NONE = (stage, fraction) -> {};

  /**
   * Reports a step.
   *
   * @param stage a few words for people
   * @param fraction an estimate that rises from 0 to 1; the search for primes has no fixed length
   */
  void report(String stage, double fraction);
}
