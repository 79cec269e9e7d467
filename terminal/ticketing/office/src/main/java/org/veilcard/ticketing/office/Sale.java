package org.veilcard.ticketing.office;

import java.time.LocalDate;
import org.veilcard.ticketing.fares.Area;
import org.veilcard.ticketing.fares.Money;

/**
 * A sale, which is recorded before the card is touched and marked once the card has it all.
 *
 * @param reference chosen by the seller; selling again under it only finishes this sale
 * @param rides 0 for a pass
 * @param price in minor units
 */
public record Sale(
    String reference,
    String rider,
    String product,
    int rides,
    String zones,
    int season,
    LocalDate expiry,
    long price,
    String currency,
    LocalDate day,
    boolean delivered) {
  /** The product of a pass that is given again, on a new card or under new keys. */
  public static final String REISSUE = "(reissued pass)";

  public boolean isPass() {
    return rides == 0;
  }

  public Area area() {
    return Area.parse(zones);
  }

  public Money paid() {
    return new Money(price, currency);
  }
}
