package org.veilcard.bench.timing;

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
import org.veilcard.card.Transport;
import org.veilcard.card.WrongPinException;
import org.veilcard.credentials.RefusedException;
import org.veilcard.simulator.SimulatedCard;

/** Runs plans repeatedly on somebody's card, and removes what it adds. */
public final class Trial implements Attendant, Closeable {
  private static final int CALIBRATION_ROUNDS = 15;
  private static final int MOST_FAILURES_IN_A_ROW = 5;
  private static final Duration TIME_TO_CLEAN_UP = Duration.ofMinutes(1);

  /** What a trial needs from the program that runs it. */
  public interface Host {
    /** Reaches the card, the first time and after each failure. */
    Transport connect() throws IOException;

    /** The card's user PIN. */
    String userPin() throws IOException;

    /** The card's admin PIN, which removing a credential takes. */
    String adminPin() throws IOException;

    /** May put a trace around the card. */
    default Transport traced(Transport card) {
      return card;
    }

    /** Hears of a failure that the trial gets over. */
    default void warn(String message) {}

    /** Hears that a run starts, counting from 1. */
    default void starting(int run, int runs) {}
  }

  private final Host host;
  private final Probe probe;
  private final Results results;
  private String userPin = "";
  private String adminPin = "";
  private int failuresInARow;
  private volatile boolean interrupted;

  /** Connects to the card, until {@link #close}. The results name the reader. */
  public Trial(Host host, String name) throws IOException {
    this.host = host;
    Transport source = host.connect();
    probe = new Probe(source, host::traced);
    try {
      results = inspect(source, name);
    } catch (IOException | RuntimeException e) {
      probe.close();
      throw e;
    }
  }

  private Results inspect(Transport source, String name) throws IOException {
    probe.calibrateLink(CALIBRATION_ROUNDS);
    Card card = probe.present();
    if (card.info().state() != CardInfo.State.OPEN) {
      throw new TrialRefusedException(
          card.info().state() == CardInfo.State.BLANK
              ? "The card is blank. Run 'veilcard card personalise' first."
              : "This is an operator's card. Use an open card of the same kind.");
    }
    return source instanceof SimulatedCard simulated
        ? Results.modelled(simulated.meter(), simulated.spec().unprotected())
        : Results.clocked(
            card.selection().timing().basis(), card.info().platform() + " in " + name);
  }

  /** All that has been timed, even if {@link #run} gave up. */
  public Results results() {
    return results;
  }

  /** Tries both PINs before it writes, since removing needs the admin PIN. */
  public void run(List<? extends Plan> plans, int runs) throws IOException {
    userPin = host.userPin();
    adminPin = host.adminPin();
    Card card = probe.present();
    card.verifyPin(userPin);
    if (card.status().value().logOn()) {
      throw new TrialRefusedException(
          "The card's log is on, and these showings would overwrite it. Turn it off first.");
    }
    cleanUp();

    CountDownLatch finished = new CountDownLatch(1);
    Thread hook = new Thread(() -> stopAndWait(finished));
    Runtime.getRuntime().addShutdownHook(hook);
    try {
      for (int run = 0; run < runs; run++) {
        host.starting(run + 1, runs);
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
  public boolean attempt(TimedRow row, Attendant.Operation operation) throws IOException {
    if (interrupted) {
      throw new TrialRefusedException("Stopped at your request.");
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
      host.warn(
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
      throw new LeftOnCardException(e);
    } catch (IOException | RuntimeException e) {
      cleanUpPersistently();
      throw e;
    }
    cleanUpPersistently();
  }

  private void cleanUpPersistently() throws LeftOnCardException {
    try {
      try {
        cleanUp();
      } catch (IOException broken) {
        reconnect();
        cleanUp();
      }
    } catch (IOException | RuntimeException e) {
      throw new LeftOnCardException(e);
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
    probe.reconnect(host.connect());
    probe.calibrateLink(CALIBRATION_ROUNDS);
  }

  private void stopAndWait(CountDownLatch finished) {
    interrupted = true;
    host.warn("Interrupted. Removing the benchmark's credential...");
    try {
      if (!finished.await(TIME_TO_CLEAN_UP.toSeconds(), TimeUnit.SECONDS)) {
        host.warn("The card did not finish. Run the benchmark again to remove its credential.");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
