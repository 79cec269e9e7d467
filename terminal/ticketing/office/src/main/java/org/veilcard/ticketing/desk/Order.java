package org.veilcard.ticketing.desk;

import java.time.LocalDate;
import java.util.Optional;
import org.veilcard.ticketing.office.Payment;
import org.veilcard.ticketing.office.Quote;

/**
 * What a rider asks to buy.
 *
 * @param reference names the sale: an order that is placed again is finished, and not repeated
 * @param start a day in the period for which a pass is wanted; by default the first without a pass
 * @param seen the {@link Quote#fingerprint} of the terms that a person has agreed to, if one has
 */
public record Order(
    String reference,
    String rider,
    String product,
    int quantity,
    Optional<LocalDate> start,
    Payment payment,
    Optional<String> seen) {
  /** An order from a list, which nobody watches and which is paid by invoice. */
  public Order(String reference, String rider, String product, int quantity) {
    this(reference, rider, product, quantity, Optional.empty(), Payment.INVOICE, Optional.empty());
  }

  public Order startingOn(LocalDate day) {
    return new Order(reference, rider, product, quantity, Optional.of(day), payment, seen);
  }

  /** This order, on terms that a person has seen. */
  public Order agreeingTo(Quote quote, Payment means) {
    return new Order(
        reference, rider, product, quantity, start, means, Optional.of(quote.fingerprint()));
  }
}
