package org.veilcard.ticketing.simulation;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.veilcard.card.EntryRequest.TransferTerm;
import org.veilcard.card.LossCode;
import org.veilcard.simulator.SimulatedCard;
import org.veilcard.ticketing.fares.Area;
import org.veilcard.ticketing.fares.Station;
import org.veilcard.ticketing.fares.TransferRule;
import org.veilcard.ticketing.gate.TicketInspector;
import org.veilcard.ticketing.gate.TicketInspector.InspectionResult;
import org.veilcard.ticketing.sync.Outcome;

/**
 * A card, and what its owner knows to be on it. What a gate should say is worked out from here by
 * the tariff's rules, without asking the card, the gate or the database.
 */
final class RiderCard {
  private static final Duration PASSBACK = Duration.ofMinutes(10);

  record Pass(Area area, LocalDate expiry) {}

  private record Passage(Station station, Instant time) {}

  /** A ride that was paid for, and the free entries that have followed it. */
  private record PaidRide(Instant time, int transfers) {}

  final SimulatedCard card;
  final LossCode lossCode;

  @Nullable Pass pass;

  /** Each rider buys rides for one area. */
  Area rideArea = Area.EVERYWHERE;

  int rides;
  private @Nullable Passage lastEntry;
  private @Nullable PaidRide paidRide;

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
    copy.paidRide = paidRide;
    return copy;
  }

  boolean hasPassOn(LocalDate day) {
    return pass != null && !pass.expiry().isBefore(day);
  }

  Outcome deserves(
      Station station, ZonedDateTime time, List<TransferRule> rules, boolean knownLost) {
    if (lastEntry != null
        && lastEntry.station().equals(station)
        && time.toInstant().isBefore(lastEntry.time().plus(PASSBACK))) {
      return Outcome.PASSED_BACK;
    }
    if (mayTransfer(station, time.toInstant(), rules)) {
      return knownLost ? Outcome.BLOCKED : Outcome.TRANSFER;
    }
    boolean hasRide = rides > 0 && rideArea.covers(station);
    if (pass == null && !hasRide) {
      return Outcome.NO_RIDES_LEFT;
    }
    if (knownLost) {
      return Outcome.BLOCKED;
    }
    if (hasPassAt(station, time)) {
      return Outcome.PASS;
    }
    if (hasRide) {
      return Outcome.RIDE;
    }
    return hasPassOn(time.toLocalDate()) ? Outcome.WRONG_ZONE : Outcome.EXPIRED;
  }

  /** What an inspector who goes by the rules of that station should find. */
  InspectionResult deservesOnBoard(Station station, ZonedDateTime time) {
    if (hasPassAt(station, time)) {
      return InspectionResult.VALID_PASS;
    }
    Instant earliest = time.toInstant().minus(TicketInspector.USUAL_JOURNEY);
    return lastEntry != null && !lastEntry.time().isBefore(earliest)
        ? InspectionResult.RECENT_ENTRY
        : InspectionResult.NO_VALID_TICKET;
  }

  /** Notes a journey that ended as it deserved, and that reached the card at {@code time}. */
  void note(Outcome outcome, Station station, Instant time, List<TransferRule> rules) {
    if (outcome == Outcome.PASSED_BACK) {
      return;
    }
    boolean free = mayTransfer(station, time, rules);
    if (outcome == Outcome.RIDE || (outcome == Outcome.BLOCKED && pass == null && !free)) {
      rides--;
    }
    // A card that is refused forgets its last entry, so that no gate can search for that.
    lastEntry = outcome.opens() ? new Passage(station, time) : null;
    if (outcome == Outcome.TRANSFER && paidRide != null) {
      paidRide = new PaidRide(paidRide.time(), paidRide.transfers() + 1);
    } else {
      paidRide = outcome == Outcome.RIDE ? new PaidRide(time, 0) : null;
    }
  }

  private boolean hasPassAt(Station station, ZonedDateTime time) {
    return pass != null && hasPassOn(time.toLocalDate()) && pass.area().covers(station);
  }

  private boolean mayTransfer(Station station, Instant time, List<TransferRule> rules) {
    PaidRide paid = paidRide;
    return paid != null
        && rules.stream()
            .filter(rule -> rule.ride().equals(rideArea) && rule.to().covers(station))
            .filter(rule -> paid.transfers() < Math.min(rule.count(), TransferTerm.MAX_COUNT))
            .anyMatch(rule -> !time.isAfter(paid.time().plus(Duration.ofMinutes(rule.minutes()))));
  }
}
