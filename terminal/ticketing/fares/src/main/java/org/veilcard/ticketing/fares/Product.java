package org.veilcard.ticketing.fares;

/**
 * Something that the desk sells.
 *
 * @param category the riders who may buy it; empty for all
 */
public record Product(
    String id, String name, Ticket ticket, Area area, String category, Money price) {
  public boolean isPass() {
    return ticket instanceof Ticket.Pass;
  }

  public boolean isForAll() {
    return category.isEmpty();
  }
}
