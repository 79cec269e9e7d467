package org.veilcard.ticketing.office;

import java.time.LocalDate;
import org.veilcard.ticketing.fares.Area;
import org.veilcard.ticketing.fares.Money;

/**
 * A sale, which is recorded before the card is touched and marked once the desk has done its part.
 *
 * @param reference chosen by the seller; selling again under it only finishes this sale
 * @param line counts the rider's sales
 * @param name the product's, when it was sold
 * @param rides 0 for a pass
 * @param price in minor units
 * @param card the number of the card that has it, or 0 if that is unknown
 * @param payment the name of a {@link Payment}; this, clerk and shift are empty if unknown
 * @param corrected whether it has been voided, refunded or exchanged
 */
public record Sale(
    String reference,
    String rider,
    int line,
    String product,
    String name,
    int quantity,
    int rides,
    String zones,
    int season,
    LocalDate firstDay,
    LocalDate expiry,
    boolean dated,
    long price,
    String currency,
    LocalDate day,
    int card,
    String clerk,
    String payment,
    String shift,
    boolean delivered,
    boolean corrected) {
  /** The product under which Veilcard 0.1.0 recorded each free copy of a pass. */
  public static final String REISSUE = "(reissued pass)";

  /** The product of a pass that a card has and the books lacked, as after a restore. */
  public static final String FOUND = "(pass found on the card)";

  public boolean isPass() {
    return rides == 0;
  }

  public boolean wasFound() {
    return product.equals(FOUND);
  }

  public Area area() {
    return Area.parse(zones);
  }

  public Money paid() {
    return new Money(price, currency);
  }

  public Crowd crowd() {
    return new Crowd(isPass(), area(), season, expiry, dated);
  }

  /** Such as "2 × Single ride". */
  public String description() {
    return quantity == 1 ? name : quantity + " × " + name;
  }
}
