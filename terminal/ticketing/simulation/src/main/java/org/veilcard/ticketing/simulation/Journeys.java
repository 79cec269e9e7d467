package org.veilcard.ticketing.simulation;

import java.io.IOException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import org.veilcard.ticketing.fares.Station;
import org.veilcard.ticketing.simulation.ReaderField.Mishap;
import org.veilcard.ticketing.simulation.RunTally.Count;
import org.veilcard.ticketing.sync.Outcome;

/** Takes riders through gates, with mishaps, and judges each journey by what its rider deserved. */
final class Journeys {
  private static final double TEARS = 0.08;
  private static final double CRASHES = 0.02;
  private static final double RETRIES_ELSEWHERE = 0.3;
  private static final int COMMANDS_IN_A_TAP = 4;
  private static final int WRITES_IN_A_TAP = 8;
  private static final Duration BETWEEN_TAPS = Duration.ofSeconds(2);

  /** What a rider saw of one tap. A gate that crashed says nothing. */
  private record Attempt(boolean opened, Optional<Outcome> said, boolean broke) {}

  private final SimulatedClock clock;
  private final ZoneId zone;
  private final Random random;
  private final RunTally tally;

  Journeys(SimulatedClock clock, ZoneId zone, Random random, RunTally tally) {
    this.clock = clock;
    this.zone = zone;
    this.random = random;
    this.tally = tally;
  }

  /**
   * Enters at {@code post}, or after a tear perhaps at its neighbour, and returns what was
   * deserved.
   */
  Outcome travel(RiderCard wallet, Post post, Post neighbour) throws IOException {
    Station station = post.gate().station();
    ZonedDateTime start = clock.instant().atZone(zone);
    Outcome deserved = wallet.deserves(station, start, post.oughtToRefuse(wallet));
    // A lost card has no mishaps, as two gates may rightly disagree about it.
    boolean lost = post.oughtToRefuse(wallet) || neighbour.oughtToRefuse(wallet);
    Attempt attempt = tap(wallet, post, deserved, lost ? Mishap.NONE : mishap());
    if (attempt.broke() && !attempt.opened()) {
      attempt = retry(wallet, post, neighbour, deserved);
    }
    judge(attempt, deserved);
    wallet.note(deserved, station, start.toInstant());
    return deserved;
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
      if (!elsewhere.said().equals(Optional.of(Outcome.OTHER_GATE))) {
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
          field.atBarrier();
          opened.set(true);
          tally.entered(
              LocalDate.ofInstant(clock.instant(), zone), post.gate().station(), deserved);
        };
    Optional<Outcome> said = Optional.empty();
    try {
      said = Optional.of(post.gate().tap(field, barrier, () -> held.set(true)));
    } catch (ReaderField.Crash e) {
      tally.add(Count.GATE_CRASHES);
      post.restart();
    }
    said.filter(outcome -> !outcome.opens()).ifPresent(tally::refused);
    if (field.brokeInAcknowledgement()) {
      tally.add(Count.ACKNOWLEDGEMENT_TEARS);
    } else if (field.broke()) {
      tally.add(Count.TORN_TAPS);
    } else if (held.get()) {
      tally.add(Count.HELD_TAPS);
    } else if (opened.get()) {
      tally.timeTap(deserved, field.milliseconds());
    }
    clock.advance(BETWEEN_TAPS);
    return new Attempt(opened.get(), said, field.broke());
  }
}
