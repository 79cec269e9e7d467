package org.veilcard.simulator.meter;

/** Receives what a simulated card does, in the terms of a chip's price list. */
@FunctionalInterface
public interface WorkCounter {
  /**
   * Adds to the count of a term.
   *
   * @param function the card's own function or method that did the work
   */
  void add(String function, String term, long count);
}
