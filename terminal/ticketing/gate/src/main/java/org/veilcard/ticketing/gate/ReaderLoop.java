package org.veilcard.ticketing.gate;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.veilcard.card.CardReader;
import org.veilcard.card.LinkCalibration;
import org.veilcard.card.Transport;
import org.veilcard.ticketing.sync.Outcome;

/**
 * Runs a gate on a PC/SC reader, and syncs it in the background.
 *
 * @param signals for the barrier and the rider
 * @param notes for whoever looks after the gate
 */
public record ReaderLoop(
    FareGate gate, CardReader reader, Consumer<GateSignal> signals, Consumer<String> notes) {
  private static final Duration WAIT = Duration.ofMinutes(1);
  private static final long SYNC_SECONDS = 30;

  /** Serves cards until the thread is interrupted. Each card's link goes through {@code wrap}. */
  public void run(UnaryOperator<Transport> wrap) throws IOException, InterruptedException {
    ScheduledExecutorService background = Executors.newSingleThreadScheduledExecutor();
    try {
      var unused =
          background.scheduleWithFixedDelay(
              new Syncer(gate, notes), 0, SYNC_SECONDS, TimeUnit.SECONDS);
      // The station's name comes from a feed, and must not drive the terminal that shows it.
      String station = gate.station().name().replaceAll("[\\p{Cc}\\p{Cf}]", "?");
      notes.accept("%s at %s waits on %s.".formatted(gate.name(), station, reader.name()));
      while (!Thread.interrupted()) {
        if (reader.awaitCard(WAIT)) {
          serveCard(wrap);
          awaitRemoval(reader);
        }
      }
    } finally {
      background.shutdownNow();
      background.awaitTermination(SYNC_SECONDS, TimeUnit.SECONDS);
    }
  }

  private void serveCard(UnaryOperator<Transport> wrap) {
    try (Transport card = reader.connect(LinkCalibration.NONE)) {
      GateSignal.tap(gate, wrap.apply(card), signals);
    } catch (IOException e) {
      // The card left before its first command.
      signals.accept(GateSignal.refusal(Outcome.TORN));
    }
  }

  /** Waits for as long as the card stays on the reader. */
  public static void awaitRemoval(CardReader reader) throws IOException {
    boolean removed = false;
    while (!removed) {
      removed = reader.awaitRemoval(WAIT);
    }
  }
}
