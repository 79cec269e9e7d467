package org.veilcard.ticketing.desk;

import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.veilcard.card.Card;
import org.veilcard.ticketing.Secrets;

/**
 * The card's own record of its last 16 deliveries, kept in its desk note. It outlives a restore of
 * the books, so nothing that the card has had is delivered again.
 *
 * @param hex 4 bytes of each reference's digest, the newest first, and zeros where there is none
 */
record DeliveryNote(String hex) {
  private static final int DIGITS = 8;
  private static final String UNUSED = "0".repeat(DIGITS);

  static final DeliveryNote EMPTY = new DeliveryNote("00".repeat(Card.DESK_NOTE_BYTES));

  boolean has(String reference) {
    return entries().contains(entry(reference));
  }

  /** This note with one more delivery, in place of the oldest. */
  DeliveryNote with(String reference) {
    return has(reference)
        ? this
        : new DeliveryNote(entry(reference) + hex.substring(0, hex.length() - DIGITS));
  }

  DeliveryNote without(String reference) {
    for (int i = 0; i < hex.length(); i += DIGITS) {
      if (hex.startsWith(entry(reference), i)) {
        return new DeliveryNote(hex.substring(0, i) + hex.substring(i + DIGITS) + UNUSED);
      }
    }
    return this;
  }

  /** How many deliveries are neither in an earlier note nor among these references. */
  int countBeyond(DeliveryNote earlier, Stream<String> references) {
    Set<String> unknown = entries();
    unknown.removeAll(earlier.entries());
    references.map(DeliveryNote::entry).forEach(unknown::remove);
    return unknown.size();
  }

  private Set<String> entries() {
    Set<String> entries = new HashSet<>();
    for (int i = 0; i < hex.length(); i += DIGITS) {
      entries.add(hex.substring(i, i + DIGITS));
    }
    entries.remove(UNUSED);
    return entries;
  }

  private static String entry(String reference) {
    return Secrets.digest(reference).substring(0, DIGITS);
  }
}
