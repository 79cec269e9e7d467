package org.veilcard.ticketing.office;

import java.util.Arrays;
import org.veilcard.ticketing.PilotException;

/** How money changes hands. The books store these names. */
public enum Payment {
  CASH("Cash"),
  CARD("Bank card"),
  VOUCHER("Voucher"),
  /** Billed apart from any till, as is everything that a riders' list sells. */
  INVOICE("Invoice");

  private final String label;

  Payment(String label) {
    this.label = label;
  }

  public static Payment parse(String text) {
    return Arrays.stream(values())
        .filter(payment -> payment.name().equalsIgnoreCase(text))
        .findFirst()
        .orElseThrow(() -> new PilotException("Choose a means of payment."));
  }

  public String label() {
    return label;
  }
}
