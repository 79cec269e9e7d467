package org.veilcard.ticketing.desk;

import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.fares.Money;
import org.veilcard.ticketing.office.Correction;
import org.veilcard.ticketing.office.Sale;

/**
 * What a sale is worth if it is taken back today.
 *
 * @param unused rides, or days of a pass
 */
public record Appraisal(Sale sale, Correction.Kind kind, int unused) {
  /**
   * A pass is worth its days after today. On the day of its sale, a void or an exchange puts a
   * mistake right, and so credits all of it.
   */
  public static Appraisal ofPass(Sale sale, Correction.Kind kind, LocalDate today) {
    boolean mistake = sale.day().equals(today) && kind != Correction.Kind.REFUND;
    long left = ChronoUnit.DAYS.between(today, sale.expiry());
    return new Appraisal(
        sale, kind, (int) (mistake ? units(sale) : Math.max(0, Math.min(units(sale), left))));
  }

  /** A void, which gives back the whole price. */
  public static Appraisal whole(Sale sale) {
    return new Appraisal(sale, Correction.Kind.VOID, (int) units(sale));
  }

  private static long units(Sale sale) {
    return sale.isPass()
        ? ChronoUnit.DAYS.between(sale.firstDay(), sale.expiry()) + 1
        : sale.rides();
  }

  /** The unused share of the price that was paid, rounded down. */
  public Money amount() {
    return new Money(sale.price() * unused / units(sale), sale.currency());
  }

  /** What is left to settle if this goes towards a price. */
  public String balanceAfter(Money price) {
    if (!price.currency().equals(sale.currency())) {
      throw new PilotException(
          "The two prices are in different currencies. Refund the one, and sell the other.");
    }
    long due = price.minorUnits() - amount().minorUnits();
    return (due < 0 ? "Give back " : "The rider pays ")
        + new Money(Math.abs(due), sale.currency())
        + ".";
  }

  /** Such as "7 of 10 rides". */
  public String share() {
    return "%d of %d %s".formatted(unused, units(sale), sale.isPass() ? "days" : "rides");
  }

  /** Returns this appraisal, unless the sale cannot be corrected in this way. */
  public Appraisal checked(LocalDate today) {
    if (sale.corrected()) {
      throw new PilotException("This sale has already been corrected.");
    }
    if (sale.wasFound()) {
      throw new PilotException("The books do not know what was paid for this pass.");
    }
    if (kind == Correction.Kind.VOID && !sale.day().equals(today)) {
      throw new PilotException("A sale can be voided only on its own day. Refund it instead.");
    }
    if (unused < 1 || unused > units(sale) || sale.expiry().isBefore(today)) {
      throw new PilotException(
          "Nothing is left of this sale: it is used up, expired, or was lost with a card.");
    }
    if (kind == Correction.Kind.VOID && unused < units(sale)) {
      throw new PilotException("Only " + share() + " are unused, so this takes a refund.");
    }
    return this;
  }
}
