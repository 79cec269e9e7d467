package org.veilcard.card;

/** A card's time in milliseconds, split into work on the card and work on the link. */
public record Timing(Basis basis, double computationMs, double transferMs) {
  /** Where a time comes from. */
  public enum Basis {
    /** A clock around a physical card. */
    MEASURED,
    /** Counted operations of the card's code, priced for a chip. */
    MODELLED,
    /** A clock around a simulator, which says nothing about any chip. */
    SIMULATOR
  }

  /** Computation and transfer together. */
  public double totalMs() {
    return computationMs + transferMs;
  }
}
