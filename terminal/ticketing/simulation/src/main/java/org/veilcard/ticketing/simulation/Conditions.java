package org.veilcard.ticketing.simulation;

import org.veilcard.simulator.meter.Chip;
import org.veilcard.simulator.meter.ReaderLink;
import org.veilcard.ticketing.PilotException;

/**
 * What a simulation assumes of riders and of their cards.
 *
 * @param dwellMs how long a card stays in the field after the gate has opened
 * @param topUps whether riders come to the desk every week, or only to buy
 */
public record Conditions(int dwellMs, boolean topUps, Chip chip, ReaderLink link) {
  private static final int MAX_DWELL_MS = 60_000;

  public Conditions {
    if (dwellMs < 0 || dwellMs > MAX_DWELL_MS) {
      throw new PilotException("The dwell is 0 to " + MAX_DWELL_MS + " ms, not " + dwellMs + ".");
    }
    if (!chip.runsBytecode()) {
      throw new PilotException("The simulation has Java Cards, and " + chip.name() + " is none.");
    }
  }

  /** On the J3R180 at 424 kbit/s. */
  public static Conditions of(int dwellMs, boolean topUps) {
    return new Conditions(dwellMs, topUps, Chip.load("j3r180"), ReaderLink.of("424"));
  }
}
