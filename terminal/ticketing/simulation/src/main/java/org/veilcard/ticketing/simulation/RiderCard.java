package org.veilcard.ticketing.simulation;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import org.jspecify.annotations.Nullable;
import org.veilcard.card.LossCode;
import org.veilcard.simulator.SimulatedCard;
import org.veilcard.ticketing.fares.Area;
import org.veilcard.ticketing.fares.Station;
import org.veilcard.ticketing.sync.Outcome;

/**
 * A card, and what its owner knows to be on it. What a gate should say is worked out from here by
 * the tariff's rules, without asking the card, the gate or the database.
 */
final class RiderCard {
  private static final Duration PASSBACK = Duration.ofMinutes(10);

  record Pass(Area area, LocalDate expiry) {}

  private record Entry(Station station, Instant time) {}

  final SimulatedCard card;
  final LossCode lossCode;

  @Nullable Pass pass;

  /** Each rider buys rides for one area. */
  Area rideArea = Area.EVERYWHERE;

  int rides;
  private @Nullable Entry lastEntry;

  RiderCard(SimulatedCard card, LossCode lossCode) {
    this.card = card;
    this.lossCode = lossCode;
  }

  /** What a thief who had broken the chip could make. */
  RiderCard forge() throws IOException {
    RiderCard copy = new RiderCard(card.copy(), lossCode);
    copy.pass = pass;
    copy.rideArea = rideArea;
    copy.rides = rides;
    copy.lastEntry = lastEntry;
    return copy;
  }

  boolean hasPassOn(LocalDate day) {
    return pass != null && !pass.expiry().isBefore(day);
  }

  Outcome deserves(Station station, ZonedDateTime time, boolean knownLost) {
    if (lastEntry != null
        && lastEntry.station().equals(station)
        && time.toInstant().isBefore(lastEntry.time().plus(PASSBACK))) {
      return Outcome.PASSED_BACK;
    }
    boolean hasRide = rides > 0 && rideArea.covers(station);
    if (pass == null && !hasRide) {
      return Outcome.NO_RIDES_LEFT;
    }
    if (knownLost) {
      return Outcome.BLOCKED;
    }
    if (pass != null
        && !pass.expiry().isBefore(time.toLocalDate())
        && pass.area().covers(station)) {
      return Outcome.PASS;
    }
    if (hasRide) {
      return Outcome.RIDE;
    }
    return hasPassOn(time.toLocalDate()) ? Outcome.WRONG_ZONE : Outcome.EXPIRED;
  }

  /** Notes a journey that ended as it deserved, and that reached the card at {@code time}. */
  void note(Outcome outcome, Station station, Instant time) {
    if (outcome == Outcome.RIDE || (outcome == Outcome.BLOCKED && pass == null)) {
      rides--;
    }
    if (outcome.opens()) {
      lastEntry = new Entry(station, time);
    }
  }
}
