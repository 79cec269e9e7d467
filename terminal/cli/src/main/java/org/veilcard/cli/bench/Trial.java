package org.veilcard.cli.bench;

import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.veilcard.card.Card;
import org.veilcard.card.CardInfo;
import org.veilcard.card.CardRefusedException;
import org.veilcard.card.StoredCredential;
import org.veilcard.card.WrongPinException;
import org.veilcard.cli.common.Connection;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.Io;
import org.veilcard.cli.common.ProgressBar;
import org.veilcard.credentials.RefusedException;
import org.veilcard.simulator.SimulatedCard;

/** Runs plans repeatedly on somebody's card, and removes what it adds. */
final class Trial implements Run.Operator, Closeable {
  private static final int CALIBRATION_ROUNDS = 15;
  private static final int MOST_FAILURES_IN_A_ROW = 5;
  private static final Duration TIME_TO_CLEAN_UP = Duration.ofMinutes(1);

  /** Reaches the card, the first time and after each failure. */
  interface Opener {
    Connection open() throws IOException;
  }

  private final Io io;
  private final Opener opener;
  private final Probe probe;
  private final Results results;
  private String userPin = "";
  private String adminPin = "";
  private int failuresInARow;
  private volatile boolean interrupted;

  /** Takes over a connection to the card, which {@link #close} ends. */
  Trial(Io io, Connection connection, Opener opener, String name) throws IOException {
    this.io = io;
    this.opener = opener;
    connection.calibrate(CALIBRATION_ROUNDS);
    probe = new Probe(connection);
    Card card = probe.present();
    if (card.info().state() != CardInfo.State.OPEN) {
      throw Failure.refused(
          card.info().state() == CardInfo.State.BLANK
              ? "The card is blank. Run 'veilcard card personalise' first."
              : "This is an operator's card. Use an open card of the same kind.");
    }
    results =
        connection.source() instanceof SimulatedCard simulated
            ? Results.modelled(simulated.meter(), simulated.spec().unprotected())
            : Results.clocked(
                card.selection().timing().basis(), card.info().platform() + " in " + name);
  }

  /** All that has been timed, even if {@link #run} gave up. */
  Results results() {
    return results;
  }

  /** Tries both PINs before it writes, since removing needs the admin PIN. */
  void run(List<? extends Plan> plans, int runs) throws IOException {
    userPin = io.pins().user();
    adminPin = io.pins().admin();
    Card card = probe.present();
    card.verifyPin(userPin);
    if (card.status().value().logOn()) {
      throw Failure.refused(
          "The card's log is on, and these showings would overwrite it. Turn it off first.");
    }
    cleanUp();

    CountDownLatch finished = new CountDownLatch(1);
    Thread hook = new Thread(() -> stopAndWait(finished));
    Runtime.getRuntime().addShutdownHook(hook);
    try (ProgressBar bar = io.progress("Timing")) {
      for (int run = 0; run < runs; run++) {
        bar.update((double) run / runs, "run " + (run + 1) + " of " + runs);
        for (Plan plan : plans) {
          performAndCleanUp(plan);
        }
      }
    } finally {
      finished.countDown();
      if (!interrupted) {
        Runtime.getRuntime().removeShutdownHook(hook);
      }
    }
  }

  @Override
  public void close() throws IOException {
    probe.close();
  }

  @Override
  public void unlock(Card card) throws IOException {
    card.verifyPin(userPin);
  }

  /** A broken link or a bad proof is a failed run. A card's refusal would only come again. */
  @Override
  public boolean attempt(Row row, Run.Operation operation) throws IOException {
    if (interrupted) {
      throw Failure.refused("Stopped at your request.");
    }
    try {
      operation.run(row);
      failuresInARow = 0;
      return true;
    } catch (CardRefusedException e) {
      throw e;
    } catch (IOException | RefusedException e) {
      row.addFailure();
      if (++failuresInARow == MOST_FAILURES_IN_A_ROW) {
        throw e;
      }
      io.warn(
          "A run of '%s' failed. %s"
              .formatted(
                  row.key().feature().map(Object::toString).orElse(row.key().step().toString()),
                  e.getMessage()));
      reconnect();
      return false;
    }
  }

  private void performAndCleanUp(Plan plan) throws IOException {
    try {
      plan.perform(probe, this, results);
    } catch (WrongPinException e) {
      // Another card has taken this one's place: spend none of its admin tries.
      throw leftBehind(e);
    } catch (IOException | RuntimeException e) {
      cleanUpPersistently();
      throw e;
    }
    cleanUpPersistently();
  }

  private void cleanUpPersistently() {
    try {
      try {
        cleanUp();
      } catch (IOException broken) {
        reconnect();
        cleanUp();
      }
    } catch (IOException | RuntimeException e) {
      throw leftBehind(e);
    }
  }

  /** Removes every credential of a benchmark, so also that of one which was cut off. */
  private void cleanUp() throws IOException {
    Card card = probe.present();
    card.verifyAdminPin(adminPin);
    for (StoredCredential held : card.list().value()) {
      if (Workload.couldHaveIssued(held)) {
        card.remove(held.typeId());
      }
    }
  }

  private void reconnect() throws IOException {
    probe.close();
    Connection connection = opener.open();
    probe.reconnect(connection);
    connection.calibrate(CALIBRATION_ROUNDS);
  }

  private void stopAndWait(CountDownLatch finished) {
    interrupted = true;
    io.note("Removing the benchmark's credential...");
    try {
      if (!finished.await(TIME_TO_CLEAN_UP.toSeconds(), TimeUnit.SECONDS)) {
        io.warn("The card did not finish. Run the benchmark again to remove its credential.");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static Failure leftBehind(Exception cause) {
    return Failure.of(cause)
        .followedBy(
            "The card may still hold '%s'; the next benchmark removes it."
                .formatted(Workload.TYPE_NAME));
  }
}
