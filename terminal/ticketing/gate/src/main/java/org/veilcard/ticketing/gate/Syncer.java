package org.veilcard.cli.pilot;

import java.io.IOException;
import java.util.Objects;
import org.veilcard.cli.common.Io;
import org.veilcard.ticketing.gate.FareGate;

/** Syncs a gate without ever failing it, and says so when that stops or starts working. */
final class Syncer implements Runnable {
  private final FareGate gate;
  private final Io io;
  private String trouble = "";

  Syncer(FareGate gate, Io io) {
    this.gate = gate;
    this.io = io;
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
      io.note(
          gate.name() + (trouble.isEmpty() ? " is syncing again." : " works offline. " + trouble));
    }
  }
}
