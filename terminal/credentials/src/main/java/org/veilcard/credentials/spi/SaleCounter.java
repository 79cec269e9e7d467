package org.veilcard.credentials.spi;

import java.io.IOException;

/** Counts the tokens that were signed for each sale, for all who issue under one key. */
@FunctionalInterface
public interface SaleCounter {
  /**
   * Durably counts one more signature, and returns the sale's total with it.
   *
   * @param sale 64 hexadecimal digits
   */
  long count(String sale) throws IOException;
}
