package org.veilcard.bench.timing;

import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.veilcard.card.Card;
import org.veilcard.card.CardInfo;
import org.veilcard.card.CardRefusedException;
import org.veilcard.card.DeskKeys;
import org.veilcard.card.GateKeys;
import org.veilcard.card.StoredCredential;
import org.veilcard.card.Transport;
import org.veilcard.card.WrongPinException;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.Scheme;
import org.veilcard.simulator.CardSpec;
import org.veilcard.simulator.Platform;
import org.veilcard.simulator.SimulatedCard;
import org.veilcard.simulator.meter.Chip;
import org.veilcard.simulator.meter.ReaderLink;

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

    /** The keys of the card's operator, which timing a tap takes. */
    default Optional<DeskKeys> deskKeys() {
      return Optional.empty();
    }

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
  private final Transport source;
  private final CardInfo info;
  private final Results results;
  private final @Nullable DeskKeys keys;
  private String userPin = "";
  private String adminPin = "";
  private int failuresInARow;
  private volatile boolean interrupted;

  /** Connects to the card, until {@link #close}. The results name the reader. */
  public Trial(Host host, String name) throws IOException {
    this.host = host;
    keys = host.deskKeys().orElse(null);
    source = host.connect();
    probe = new Probe(source, host::traced);
    try {
      probe.calibrateLink(CALIBRATION_ROUNDS);
      Card card = probe.present();
      info = card.info();
      results =
          source instanceof SimulatedCard simulated
              ? Results.modelled(simulated.meter(), simulated.spec())
              : Results.clocked(card.selection().timing().basis(), info.platform() + " in " + name);
    } catch (IOException | RuntimeException e) {
      probe.close();
      throw e;
    }
  }

  /** The schemes that the card has. */
  public Set<Scheme> schemes() {
    return info.schemes();
  }

  /**
   * The model of this card on its link, with the quirks that lead to the same routes.
   *
   * @param chip its prices, or empty for the built-in ones of its platform
   */
  public Model model(Optional<Chip> chip) throws IOException {
    CardSpec spec = Lookalike.of(info, source);
    Chip prices =
        chip.orElseGet(() -> Chip.load(spec.platform() == Platform.JAVA_CARD ? "j3r180" : "sle78"));
    if (Model.of(prices).spec().platform() != spec.platform()) {
      throw new IllegalArgumentException(
          "The list %s is of another platform than this card, which is %s."
              .formatted(prices.name(), info.platform()));
    }
    ReaderLink link = Lookalike.linkOf(source);
    // Only a list that was timed in the field knows its rate.
    return new Model(
        spec,
        prices,
        link.contactless() && prices.usualLink().contactless() ? prices.usualLink() : link);
  }

  /** Refuses plans that this card cannot carry out, before anything is asked or written. */
  public void requireSuitable(List<? extends Plan> plans) throws TrialRefusedException {
    boolean taps = plans.stream().anyMatch(Plan::usesGate);
    if (info.state() == CardInfo.State.BLANK) {
      throw new TrialRefusedException("The card is blank. Run 'veilcard card personalise' first.");
    }
    if (info.state() == CardInfo.State.OPERATOR && (!taps || keys == null)) {
      throw new TrialRefusedException(
          "This is an operator's card. Time its taps with --tap --operator DIR, and the rest on an open card.");
    }
    if (info.state() == CardInfo.State.OPEN && (taps || keys != null)) {
      throw new TrialRefusedException(
          "This is an open card, and only an operator's card takes a tap. Personalise a test card with --operator DIR.");
    }
    for (Plan plan : plans) {
      if (!info.schemes().contains(plan.scheme())) {
        throw new TrialRefusedException(
            "The card lacks %s. With --scheme all, it is timed on what it has."
                .formatted(plan.scheme()));
      }
    }
  }

  /** All that has been timed, even if {@link #run} gave up. */
  public Results results() {
    return results;
  }

  /** Tries both PINs before it writes, since removing needs the admin PIN. */
  public void run(List<? extends Plan> plans, int runs) throws IOException {
    requireSuitable(plans);
    userPin = host.userPin();
    adminPin = host.adminPin();
    Card card = probe.present();
    unlock(card);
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
    openDesk(card);
    card.verifyPin(userPin);
  }

  @Override
  public GateKeys gateKeys() {
    return Objects.requireNonNull(keys).gateKeys();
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

  private void openDesk(Card card) throws IOException {
    if (keys != null) {
      card.openDesk(keys);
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
    openDesk(card);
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
