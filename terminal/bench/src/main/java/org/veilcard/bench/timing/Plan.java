package org.veilcard.bench.timing;

import java.io.IOException;
import org.veilcard.credentials.Scheme;

/** A part of a benchmark that starts on a card without the benchmark's credentials. */
public interface Plan {
  /** Adds a sample to each of its rows, and leaves its credentials on the card. */
  void perform(Probe probe, Attendant attendant, Results results) throws IOException;

  /** The scheme that it times. */
  Scheme scheme();

  /** The most credentials that it writes. */
  int credentials();

  /** Whether it takes an operator's card, and not an open one. */
  default boolean usesGate() {
    return false;
  }
}
