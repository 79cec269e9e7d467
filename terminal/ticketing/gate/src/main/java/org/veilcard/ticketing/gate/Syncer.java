package org.veilcard.ticketing.gate;

import java.io.IOException;
import java.util.Objects;
import java.util.function.Consumer;

/** Syncs a gate without ever failing it, and says so when that stops or starts working. */
public final class Syncer implements Runnable {
  private final FareGate gate;
  private final Consumer<String> notes;
  private String trouble = "";

  public Syncer(FareGate gate, Consumer<String> notes) {
    this.gate = gate;
    this.notes = notes;
  }

  @Override
  public void run() {
    String before = trouble;
    try {
      gate.sync();
      trouble = "";
    } catch (IOException | RuntimeException e) {
      trouble = Objects.requireNonNullElse(e.getMessage(), e.toString());
    }
    if (!trouble.equals(before)) {
      notes.accept(
          gate.name() + (trouble.isEmpty() ? " is syncing again." : " works offline. " + trouble));
    }
  }
}
