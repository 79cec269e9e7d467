package org.veilcard.ticketing.office;

import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.fares.Money;
import org.veilcard.ticketing.fares.Product;
import org.veilcard.ticketing.fares.Ticket;

/**
 * The terms on which a rider can have a product.
 *
 * @param firstDay of a pass; for rides, the day of the sale
 * @param dated whether a pass begins later without following on from one for the same zones
 * @param waitsUntil the last day of a pass that the card must carry first, since it holds only one
 */
public record Quote(
    String rider,
    Product product,
    int quantity,
    int season,
    LocalDate firstDay,
    LocalDate expiry,
    boolean dated,
    Optional<LocalDate> waitsUntil) {
  public Money price() {
    return product.price().times(quantity);
  }

  /** 0 for a pass. */
  public int rides() {
    return product.ticket() instanceof Ticket.Rides pack ? pack.count() * quantity : 0;
  }

  public long days() {
    return ChronoUnit.DAYS.between(firstDay, expiry) + 1;
  }

  /** The days of the pass's whole calendar period, for which its price is meant. */
  public long daysInPeriod() {
    return product.ticket() instanceof Ticket.Pass pass
        ? ChronoUnit.DAYS.between(pass.period().start(expiry), expiry) + 1
        : days();
  }

  /** Whether the full price buys less than a quarter of a pass's period. */
  public boolean isShort() {
    return 4 * days() < daysInPeriod();
  }

  /** Changes whenever one unit of the product would cost or give something else. */
  public String fingerprint() {
    String first = product.isPass() ? firstDay.toString() : "";
    String terms =
        String.join(
            "\n",
            product.price().toString(),
            product.ticket().toString(),
            product.area().toString(),
            first + expiry + waitsUntil);
    return Secrets.digest(terms).substring(0, 16);
  }

  /** The days that it covers, for people. */
  public String validity() {
    return product.isPass()
        ? "%s to %s (%d of %d days)".formatted(firstDay, expiry, days(), daysInPeriod())
        : "until " + expiry;
  }

  public Crowd crowd() {
    return new Crowd(product.isPass(), product.area(), season, expiry, dated);
  }

  /** This pass, ending no later than {@code day}. */
  public Quote endingBy(LocalDate day) {
    LocalDate end = day.isBefore(expiry) ? day : expiry;
    LocalDate first = firstDay.isAfter(end) ? end : firstDay;
    return new Quote(rider, product, quantity, season, first, end, dated, waitsUntil);
  }
}
