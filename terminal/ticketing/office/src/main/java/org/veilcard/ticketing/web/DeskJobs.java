package org.veilcard.ticketing.web;

import java.io.IOException;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.veilcard.card.Transport;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.desk.Desk;
import org.veilcard.ticketing.desk.Receipt;
import org.veilcard.ticketing.gate.FareGate;
import org.veilcard.ticketing.sync.Outcome;

/**
 * The desk as a web page sees it: one reader, and so one job at a time. A job may take minutes, so
 * it runs apart from the request that started it.
 */
public final class DeskJobs implements AutoCloseable {
  /** Work with a card, which reports as it goes. */
  interface Work {
    Ending run(Consumer<String> progress) throws IOException;
  }

  /** What work ends with: a receipt to show, or else a page to go on to. */
  record Ending(Receipt receipt, String nextPage) {
    static Ending of(Receipt receipt) {
      return new Ending(receipt, "");
    }

    static Ending leadingTo(String page) {
      return new Ending(Receipt.of("Done."), page);
    }
  }

  /**
   * What is known of a job. It is running while it has neither an ending nor a failure.
   *
   * @param form a digest of the form that started it
   */
  record Job(
      String id,
      String form,
      String rider,
      String title,
      String progress,
      @Nullable Ending ending,
      String failure) {
    boolean running() {
      return ending == null && failure.isEmpty();
    }

    private Job now(String news, @Nullable Ending result, String cause) {
      return new Job(id, form, rider, title, news, result, cause);
    }
  }

  private final Desk desk;
  private final Map<String, FareGate> trialGates = new ConcurrentSkipListMap<>();
  private final ExecutorService worker = Executors.newSingleThreadExecutor();
  private volatile @Nullable Job latest;

  public DeskJobs(Desk desk) {
    this.desk = desk;
  }

  Desk desk() {
    return desk;
  }

  /** Offers a gate at which the page can tap a rider's simulated card. */
  public void addTrialGate(FareGate gate) {
    trialGates.put(gate.name(), gate);
  }

  Collection<FareGate> trialGates() {
    return trialGates.values();
  }

  Receipt tap(String rider, String gateName) throws IOException {
    FareGate gate = trialGates.get(gateName);
    if (gate == null) {
      throw new PilotException("There is no simulated gate \"" + gateName + "\".");
    }
    try (Transport card = desk.cardOf(rider)) {
      Outcome outcome = gate.tap(card, () -> {}, () -> {});
      String said = gate.station().name() + " says: " + outcome.message() + ".";
      return outcome.opens() ? Receipt.of(said) : Receipt.warning(said);
    }
  }

  /** Returns the job's identifier. The second half of a double click gets that of the first. */
  synchronized String start(String form, String rider, String title, Work work) {
    Job before = latest;
    if (before != null && before.running()) {
      if (before.form().equals(form)) {
        return before.id();
      }
      throw new PilotException(
          "The reader is busy with " + before.rider() + ". Wait until that is done.");
    }
    Job job =
        new Job(Secrets.random(16), form, rider, title, "Put the card on the reader.", null, "");
    latest = job;
    worker.execute(
        () -> {
          try {
            latest = job.now("", work.run(news -> latest = job.now(news, null, "")), "");
          } catch (IOException | RuntimeException e) {
            latest = job.now("", null, Objects.requireNonNullElse(e.getMessage(), e.toString()));
          }
        });
    return job.id();
  }

  Optional<Job> job(String id) {
    return Optional.ofNullable(latest).filter(job -> job.id().equals(id));
  }

  @Override
  public void close() {
    worker.shutdownNow();
  }
}
