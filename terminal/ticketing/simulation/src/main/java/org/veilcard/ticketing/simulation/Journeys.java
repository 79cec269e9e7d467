package org.veilcard.ticketing.simulation;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.veilcard.ticketing.fares.Station;
import org.veilcard.ticketing.fares.TransferRule;
import org.veilcard.ticketing.gate.TapResult;
import org.veilcard.ticketing.gate.TicketInspector.InspectionResult;
import org.veilcard.ticketing.simulation.ReaderField.Mishap;
import org.veilcard.ticketing.simulation.RunTally.Count;
import org.veilcard.ticketing.sync.Outcome;

/** Takes riders through gates, with mishaps, and judges each journey by what its rider deserved. */
final class Journeys {
  private static final double TEARS = 0.08;
  private static final double CRASHES = 0.02;
  private static final double RETRIES_ELSEWHERE = 0.3;
  private static final int COMMANDS_IN_A_TAP = 3;
  private static final int WRITES_IN_A_TAP = 12;
  private static final Set<Outcome> SENT_BACK = Set.of(Outcome.OTHER_GATE, Outcome.PASSED_BACK);
  private static final Duration BETWEEN_TAPS = Duration.ofSeconds(2);

  /** How far a card's idea of when it entered may be from its rider's, after retries. */
  private static final Duration DOUBT = Duration.ofSeconds(15);

  /** What a rider saw of one tap. A gate that crashed says nothing. */
  private record Attempt(boolean opened, Optional<Outcome> said, boolean broke) {}

  private final SimulatedClock clock;
  private final ZoneId zone;
  private final Random random;
  private final RunTally tally;
  private final TapTimes times;
  private final List<TransferRule> transfers;
  private final int dwellMs;

  Journeys(
      SimulatedClock clock,
      ZoneId zone,
      Random random,
      RunTally tally,
      List<TransferRule> transfers,
      int dwellMs) {
    this.clock = clock;
    this.zone = zone;
    this.random = random;
    this.tally = tally;
    this.transfers = transfers;
    this.dwellMs = dwellMs;
    times = tally.tapTimes;
  }

  /**
   * Enters at {@code post}, or after a tear perhaps at its neighbour, and returns what was
   * deserved.
   */
  Outcome travel(RiderCard wallet, Post post, Post neighbour) throws IOException {
    // A lost card has no mishaps, as two gates may rightly disagree about it.
    boolean lost = post.oughtToRefuse(wallet) || neighbour.oughtToRefuse(wallet);
    return travel(wallet, post, neighbour, lost ? Mishap.NONE : mishap());
  }

  Outcome travel(RiderCard wallet, Post post, Post neighbour, Mishap mishap) throws IOException {
    Station station = post.gate().station();
    boolean lost = post.oughtToRefuse(wallet);
    Outcome deserved = onceBeyondDoubt(time -> wallet.deserves(station, time, transfers, lost));
    Instant start = clock.instant();
    Attempt attempt = tap(wallet, post, deserved, mishap);
    if (attempt.broke() && !attempt.opened()) {
      attempt = retry(wallet, post, neighbour, deserved);
    }
    judge(attempt, deserved);
    wallet.note(deserved, station, start, transfers);
    return deserved;
  }

  /** Meets an inspector, who goes by the rules of that gate's station. */
  void inspect(RiderCard wallet, Post post) throws IOException {
    Station station = post.gate().station();
    InspectionResult deserved = onceBeyondDoubt(time -> wallet.deservesOnBoard(station, time));
    tally.add(Count.INSPECTIONS);
    if (!deserved.isValid()) {
      tally.add(Count.INSPECTED_WITHOUT_TICKET);
    }
    if (post.inspector().inspect(new ReaderField(wallet.card, Mishap.NONE, 0)) != deserved) {
      tally.add(Count.WRONG_MESSAGES);
    }
  }

  /** What a rider deserves, who waits a moment where a few seconds would change that. */
  private <T> T onceBeyondDoubt(Function<ZonedDateTime, T> deserves) {
    ZonedDateTime now = clock.instant().atZone(zone);
    T later = deserves.apply(now.plus(DOUBT));
    if (later.equals(deserves.apply(now.minus(DOUBT)))) {
      return later;
    }
    clock.advance(DOUBT);
    return onceBeyondDoubt(deserves);
  }

  /** Hands the card back over the barrier to someone who tries it at once. */
  void passBack(RiderCard wallet, Post post) throws IOException {
    tally.add(Count.PASSBACKS);
    Attempt attempt = tap(wallet, post, Outcome.PASSED_BACK, Mishap.NONE);
    // After a tear in the acknowledgement, another gate can only say that the tap is unfinished.
    if (!attempt.said().equals(Optional.of(Outcome.OTHER_GATE))) {
      judge(attempt, Outcome.PASSED_BACK);
    }
  }

  private Attempt retry(RiderCard wallet, Post post, Post neighbour, Outcome deserved)
      throws IOException {
    if (random.nextDouble() < RETRIES_ELSEWHERE) {
      tally.add(Count.RETRIES_AT_ANOTHER_GATE);
      Attempt elsewhere = tap(wallet, neighbour, deserved, Mishap.NONE);
      // Only the first gate knows that it still owes an opening for an acknowledged entry.
      if (elsewhere.said().filter(SENT_BACK::contains).isEmpty()) {
        return elsewhere;
      }
    }
    return tap(wallet, post, deserved, Mishap.NONE);
  }

  private void judge(Attempt attempt, Outcome deserved) {
    if (attempt.opened() != deserved.opens()) {
      tally.add(attempt.opened() ? Count.WRONGLY_ADMITTED : Count.WRONGLY_REFUSED);
    } else if (attempt.said().filter(said -> said != deserved).isPresent()) {
      tally.add(Count.WRONG_MESSAGES);
    }
  }

  private Mishap mishap() {
    double draw = random.nextDouble();
    if (draw < CRASHES) {
      return random.nextBoolean() ? Mishap.GATE_CRASH : Mishap.GATE_CRASH_AT_BARRIER;
    }
    List<Mishap> tears = List.of(Mishap.COMMAND_LOST, Mishap.REPLY_LOST, Mishap.POWER_CUT);
    return draw < CRASHES + TEARS ? tears.get(random.nextInt(tears.size())) : Mishap.NONE;
  }

  private Attempt tap(RiderCard wallet, Post post, Outcome deserved, Mishap mishap)
      throws IOException {
    tally.add(Count.TAPS);
    int step = 1 + random.nextInt(mishap == Mishap.POWER_CUT ? WRITES_IN_A_TAP : COMMANDS_IN_A_TAP);
    ReaderField field = new ReaderField(wallet.card, mishap, step);
    AtomicBoolean opened = new AtomicBoolean();
    AtomicBoolean held = new AtomicBoolean();
    Runnable barrier =
        () -> {
          field.barrierOpens(times.writesWithin(deserved, dwellMs));
          opened.set(true);
          tally.entered(
              LocalDate.ofInstant(clock.instant(), zone), post.gate().station(), deserved);
        };
    Optional<TapResult> result = Optional.empty();
    try {
      result = Optional.of(post.gate().serve(field, barrier, () -> held.set(true)));
    } catch (ReaderField.Crash e) {
      tally.add(Count.GATE_CRASHES);
      post.restart();
    }
    Optional<Outcome> said = result.map(TapResult::outcome);
    said.filter(outcome -> !outcome.opens()).ifPresent(tally::refused);
    if (field.brokeInAcknowledgement()) {
      tally.add(Count.ACKNOWLEDGEMENT_TEARS);
    } else if (field.broke()) {
      tally.add(Count.TORN_TAPS);
    } else if (opened.get()) {
      result.ifPresent(ended -> times.add(ended, field.milliseconds()));
    }
    if (held.get()) {
      tally.add(Count.HELD_TAPS);
    }
    clock.advance(BETWEEN_TAPS);
    return new Attempt(opened.get(), said, field.broke());
  }
}
