package org.veilcard.ticketing.desk;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.veilcard.card.Card;
import org.veilcard.card.CardInfo;
import org.veilcard.credentials.Capability;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.fares.Ticket;
import org.veilcard.ticketing.office.Holding;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.Sale;

/** Brings a card, which is open to the desk, into line with what its rider has bought. */
final class DeskVisit {
  /**
   * Prepared showings for a pass that is slow without: two weeks of commuting, and some to spare.
   */
  private static final int SHOWINGS = 30;

  final CardAtDesk at;
  final RideStock rides;
  final PassSlot pass;

  /** Begins by listening to the card, which may know more than the books. */
  DeskVisit(Office office, Card card, Holding holding, Consumer<String> progress)
      throws IOException {
    this(office, card, holding, progress, false);
  }

  private DeskVisit(
      Office office, Card card, Holding holding, Consumer<String> progress, boolean toEmpty)
      throws IOException {
    at = new CardAtDesk(office, card, holding, progress);
    rides = new RideStock(at);
    pass = new PassSlot(at);
    DeliveryNote seen =
        holding.note().isEmpty() ? DeliveryNote.EMPTY : new DeliveryNote(holding.note());
    boolean current = at.note().equals(seen);
    pass.learn(current);
    rides.settle();
    if (!current) {
      CatchUp catchUp = new CatchUp(at, rides, seen);
      if (catchUp.findsTheCardEmptied() && !toEmpty) {
        throw new PilotException(
            "This card was emptied after the backup. If the rider has had a new one since, put that on the reader and choose \"Recover the card\". If not, choose \"Empty the card\" again, and make a new one.");
      }
      catchUp.run();
      rides.settle();
    }
    office.otherClocks().doubt().ifPresent(at::warn);
  }

  /** Takes every ticket off a card, for its successor, and says what that will get. */
  static Receipt empty(Office office, Card card, Holding holding, Consumer<String> progress)
      throws IOException {
    DeskVisit visit = new DeskVisit(office, card, holding, progress, true);
    Ticket rides = new Ticket.Rides(visit.rides.takeAll());
    visit.pass.remove();
    if (!CardIdentity.isOutdated(card)) {
      visit.pass.noteAsWaiting(office.today());
      visit.at.noteDelivery(NoteEntries.EMPTIED);
    }
    return Receipt.of(
            "The card is empty, and can be reflashed. The rider's next card gets any valid pass, and %s."
                .formatted(rides))
        .and(visit.at.receipt(List.of()));
  }

  /** Notes on the card that a sale was given back, or a restored office would deliver it again. */
  void noteCorrection(Sale sale) throws IOException {
    DeliveryNote note = at.note().with(NoteEntries.correctionOf(sale.reference()));
    if (note.has(NoteEntries.waiting(sale))) {
      note = note.with(NoteEntries.correctionOf(NoteEntries.waiting(sale)));
    }
    for (String delivery : rides.cancelled()) {
      note = note.with(delivery);
    }
    at.writeNote(note);
  }

  /** Clears out what is over, delivers what is due, and tells whether that all fitted. */
  boolean deliver() throws IOException {
    rides.clearOut();
    boolean passFitted = pass.deliver();
    return rides.deliver() && passFitted;
  }

  /** Delivers, and then finishes. */
  Receipt complete(OptionalInt showings) throws IOException {
    if (!deliver()) {
      at.warn(
          "The card is full. What it lacks is kept for the rider, and comes with a later top-up.");
    }
    return finish(showings);
  }

  /**
   * Prepares quick taps for a card that needs the desk for them, and says what the card holds.
   *
   * @param showings for the pass; by default none if the card can make its own at the gate
   */
  Receipt finish(OptionalInt showings) throws IOException {
    boolean refills = at.card.info().features().contains(CardInfo.Feature.REFILL);
    // Rides go first: a pass takes whatever room they leave.
    List<String> holds = new ArrayList<>(rides.finish(!refills));
    holds.addAll(0, pass.finish(showings.orElse(refills && hasQuickPasses() ? 0 : SHOWINGS)));
    return at.receipt(holds.isEmpty() ? List.of("No ticket.") : holds);
  }

  private boolean hasQuickPasses() {
    return at.office.seasons().passScheme().has(Capability.PASSES);
  }
}
