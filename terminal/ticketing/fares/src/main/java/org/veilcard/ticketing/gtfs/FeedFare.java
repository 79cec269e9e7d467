package org.veilcard.ticketing.gtfs;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.veilcard.ticketing.fares.Product;
import org.veilcard.ticketing.fares.TransferRule;

/**
 * A product as the feed has it.
 *
 * @param placed false if the feed says where other products are valid, and not where this one is
 * @param transfers the free transfers that follow a ride of it
 */
record FeedFare(Product product, boolean placed, List<FreeTransfers> transfers) {
  /**
   * @param to the stations at which they may be made
   */
  record FreeTransfers(BitSet to, int count, int minutes) {
    /**
     * Empty if the rule gives none, or has no time limit: a gate could not tell such a transfer
     * from the next journey.
     *
     * @param count negative for any number
     * @param seconds 0 for no limit
     */
    static Optional<FreeTransfers> of(
        BitSet to, int count, int seconds, String subject, ImportNotes notes) {
      if (count == 0 || to.isEmpty()) {
        return Optional.empty();
      }
      if (seconds <= 0) {
        notes.add(Unhonoured.ENDLESS_TRANSFERS, subject);
        return Optional.empty();
      }
      if (count < 0 || count > TransferRule.MOST_ON_A_CARD) {
        notes.add(Unhonoured.MANY_TRANSFERS, subject);
      }
      int minutes = Math.max(1, seconds / 60);
      if (minutes > TransferRule.MAX_MINUTES) {
        notes.add(Unhonoured.LONG_TRANSFERS, subject);
      }
      return Optional.of(
          new FreeTransfers(
              to,
              count < 0 ? TransferRule.UNLIMITED : Math.min(count, TransferRule.UNLIMITED),
              Math.min(minutes, TransferRule.MAX_MINUTES)));
    }
  }
}
