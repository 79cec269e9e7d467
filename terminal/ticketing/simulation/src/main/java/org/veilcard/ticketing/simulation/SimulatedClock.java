package org.veilcard.ticketing.simulation;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;

/** The one clock of desk, gates and office in a simulation. */
final class SimulatedClock implements InstantSource {
  private volatile Instant now;

  SimulatedClock(Instant start) {
    now = start;
  }

  @Override
  public Instant instant() {
    return now;
  }

  /** Moves on to {@code time}, unless that has passed. */
  void advanceTo(Instant time) {
    now = time.isAfter(now) ? time : now;
  }

  void advance(Duration step) {
    advanceTo(now.plus(step));
  }
}
