package org.veilcard.ticketing.simulation;

import java.io.IOException;
import java.time.InstantSource;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.veilcard.card.LossCode;
import org.veilcard.ticketing.gate.FareGate;
import org.veilcard.ticketing.gate.GateFolder;
import org.veilcard.ticketing.gate.TicketInspector;

/** A gate in a simulation, which may be offline, and starts again from its folder after a crash. */
final class Post implements AutoCloseable {
  private final GateFolder folder;
  private final InstantSource clock;
  private final Set<LossCode> knownLost = new HashSet<>();
  private FareGate gate;
  private @Nullable TicketInspector inspector;
  boolean online = true;

  Post(GateFolder folder, InstantSource clock) {
    this.folder = folder;
    this.clock = clock;
    gate = new FareGate(folder, clock);
  }

  FareGate gate() {
    return gate;
  }

  /** An inspector who works from this gate's folder. */
  TicketInspector inspector() {
    if (inspector == null) {
      inspector = new TicketInspector(folder, clock, TicketInspector.USUAL_JOURNEY);
    }
    return inspector;
  }

  /** Syncs if it can, after which it ought to know of these losses. */
  void sync(Set<LossCode> reported) throws IOException {
    if (online) {
      gate.sync();
      knownLost.addAll(reported);
    }
  }

  boolean oughtToRefuse(RiderCard wallet) {
    return knownLost.contains(wallet.lossCode);
  }

  /** It then sends its journal again, as if the office's receipts had been lost with it. */
  void restart() {
    gate.close();
    gate = new FareGate(folder, clock);
    gate.journal().resendAll();
  }

  @Override
  public void close() {
    gate.close();
  }
}
