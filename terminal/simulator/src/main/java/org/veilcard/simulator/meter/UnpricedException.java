package org.veilcard.simulator.meter;

/** A card did something for which the chip's list has no price. The list is the bad input. */
public final class UnpricedException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  UnpricedException(String chip, String term) {
    super(
        "The chip %s has no price for '%s'. Add that row to its price list.".formatted(chip, term));
  }
}
