package org.veilcard.ticketing.desk;

import java.time.LocalDate;
import org.veilcard.ticketing.fares.Area;
import org.veilcard.ticketing.office.Sale;

/**
 * What a desk enters in a card's {@link DeliveryNote}, beside the references of deliveries. The
 * note keeps only digests, so an entry that must outlive the books is made of few enough parts to
 * be found again by trying them all.
 */
final class NoteEntries {
  /** Every ticket was taken off the card, for its successor. */
  static final String EMPTIED = "emptied";

  /** The card has taken over the rides of the rider's card before it. */
  static final String INHERITED = "inherited";

  private NoteEntries() {}

  /** A pass that is paid for, and that the card has yet to get. */
  static String waiting(Area area, LocalDate firstDay, LocalDate expiry) {
    return "waiting/%s/%s/%s".formatted(area.label(), firstDay, expiry);
  }

  static String waiting(Sale pass) {
    return waiting(pass.area(), pass.firstDay(), pass.expiry());
  }

  /** Rides that were taken off the card for its successor. */
  static String emptied(RideStock.Kind kind, int rides) {
    return "emptied/" + kind.season().number() + "/" + kind.area().label() + "/" + rides;
  }

  /** What an entry or a reference stands for was given back. */
  static String correctionOf(String entry) {
    return entry + "/correction";
  }
}
