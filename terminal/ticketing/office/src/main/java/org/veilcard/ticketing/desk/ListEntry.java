package org.veilcard.ticketing.desk;

import java.util.List;
import org.veilcard.ticketing.office.Rider;

/**
 * A rider of a list, and what it sells to them, in its order.
 *
 * @param rider with the details that the office will have
 * @param digest of what the list says of the rider, or empty if it is not to be recorded
 * @param edits what has changed in the list since the rider was served, and what comes of it
 */
public record ListEntry(Rider rider, List<Purchase> purchases, String digest, List<String> edits) {
  /**
   * One product that the list sells.
   *
   * @param validity the days that a pass will cover; empty for rides and for what is sold already
   */
  public record Purchase(Order order, String validity) {}

  public List<Order> orders() {
    return purchases.stream().map(Purchase::order).toList();
  }
}
