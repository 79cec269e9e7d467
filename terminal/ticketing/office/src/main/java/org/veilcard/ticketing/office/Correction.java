package org.veilcard.ticketing.office;

import java.time.LocalDate;

/**
 * Takes back what is left of a sale. The sale stays in the books, with this beside it.
 *
 * @param sale its reference
 * @param unused rides, or days of a pass
 * @param amount what the rider gets back, in minor units of the sale's currency
 */
public record Correction(
    String sale,
    Kind kind,
    int unused,
    long amount,
    String reason,
    LocalDate day,
    String clerk,
    Payment payment) {
  /** The books store these names. */
  public enum Kind {
    /** Undoes an unused sale on its own day. */
    VOID("Void"),
    REFUND("Refund"),
    /** A refund that goes towards another sale. */
    EXCHANGE("Exchange");

    private final String label;

    Kind(String label) {
      this.label = label;
    }

    public String label() {
      return label;
    }
  }
}
