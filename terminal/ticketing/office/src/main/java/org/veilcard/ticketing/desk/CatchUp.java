package org.veilcard.ticketing.desk;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.fares.PassTerms;
import org.veilcard.ticketing.fares.Product;
import org.veilcard.ticketing.fares.Season;
import org.veilcard.ticketing.fares.Ticket;
import org.veilcard.ticketing.office.Correction;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.Payment;
import org.veilcard.ticketing.office.Sale;
import org.veilcard.ticketing.office.Trail;

/** Enters what a card's note knows and the books have lost, as after a restore. */
final class CatchUp {
  /** More rides than the largest pool holds. */
  private static final int MOST_RIDES = 1024;

  private final CardAtDesk at;
  private final RideStock rides;
  private final Office office;

  /** The note as the books last saw it. */
  private final DeliveryNote seen;

  /** The entries of the note that are accounted for. */
  private final List<String> known = new ArrayList<>();

  CatchUp(CardAtDesk at, RideStock rides, DeliveryNote seen) {
    this.at = at;
    this.rides = rides;
    this.seen = seen;
    office = at.office;
  }

  /** Whether the books think that the card is in use, though its tickets were taken off it. */
  boolean findsTheCardEmptied() {
    return isNews(NoteEntries.EMPTIED);
  }

  void run() {
    if (isNews(NoteEntries.INHERITED)) {
      office.sales().moveToNextCard(at.rider(), at.holding.number() - 1);
    }
    repeatCorrections();
    office.tariff().products().forEach(this::findWaitingPasses);
    rides.kinds().forEach(this::findEmptiedRides);
    office.sales().of(at.rider()).forEach(sale -> known.add(sale.reference()));
    office.removedRides().of(at.rider()).forEach(lot -> known.add(lot.reference()));
    int missed = at.note().countBeyond(seen, known.stream());
    if (missed > 0) {
      at.warn(
          "Deliveries to this card that the books lack, as after a restore: "
              + missed
              + ". The rider keeps them.");
    }
    office.cards().keepNote(at.holding, at.note().hex());
  }

  /** The amount went with the books that were lost, so these corrections have none. */
  private void repeatCorrections() {
    for (Sale sale : office.sales().of(at.rider())) {
      if (!sale.corrected() && at.note().has(NoteEntries.correctionOf(sale.reference()))) {
        Appraisal nothing = new Appraisal(sale, Correction.Kind.REFUND, 0);
        Checkout.book(
            office, nothing, "Given back after the backup", Trail.COMMAND_LINE, Payment.INVOICE);
      }
    }
  }

  private void findWaitingPasses(Product product) {
    if (!(product.ticket() instanceof Ticket.Pass pass)) {
      return;
    }
    int season = at.seasons.stream().mapToInt(Season::number).max().orElse(0);
    LocalDate today = office.today();
    for (LocalDate first : pass.period().start(today).datesUntil(today.plusYears(2)).toList()) {
      LocalDate expiry = pass.period().end(first);
      String entry = NoteEntries.waiting(product.area(), first, expiry);
      if (isNews(entry)
          && !at.note().has(NoteEntries.correctionOf(entry))
          && !at.hasInBooks(product.area().label(), expiry)) {
        PassTerms terms = new PassTerms(product.area().label(), Optional.of(first), expiry);
        office.sales().adopt(at.rider(), at.holding.number(), season, terms);
        at.warn(
            "The books lacked this rider's %s from %s. It is now entered, without a price."
                .formatted(product.name(), first));
      }
    }
  }

  /**
   * The lot's reference follows from the entry, so that a second restore cannot deliver it again.
   */
  private void findEmptiedRides(RideStock.Kind kind) {
    for (int count = 1; count <= MOST_RIDES; count++) {
      String entry = NoteEntries.emptied(kind, count);
      if (isNews(entry)) {
        String reference = Secrets.digest(at.rider() + "/" + at.holding.number() + "/" + entry);
        if (office.removedRides().of(at.rider()).stream()
            .noneMatch(lot -> lot.reference().equals(reference))) {
          rides.owe(reference, kind, count);
        }
      }
    }
  }

  private boolean isNews(String entry) {
    boolean news = at.note().has(entry) && !seen.has(entry);
    if (news) {
      known.add(entry);
    }
    return news;
  }
}
