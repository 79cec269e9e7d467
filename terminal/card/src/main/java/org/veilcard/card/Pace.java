package org.veilcard.card;

import java.time.Duration;
import java.util.function.Consumer;

/** Counts steps of equal length, and reports each with the time left by the clock. */
final class Pace {
  private final long start = System.nanoTime();
  private final int total;
  private final Consumer<CardProgress> listener;
  private int done;

  Pace(int total, Consumer<CardProgress> listener) {
    this.total = total;
    this.listener = listener;
  }

  void step() {
    done++;
    Duration each = Duration.ofNanos((System.nanoTime() - start) / done);
    listener.accept(new CardProgress(done, total, each.multipliedBy(total - done)));
  }

  int done() {
    return done;
  }
}
