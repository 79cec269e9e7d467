package org.veilcard.ticketing.office;

import java.time.LocalDate;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.fares.Product;

/**
 * Someone whom the desk knows.
 *
 * @param name may be empty
 * @param category empty for a rider without a concession
 * @param categoryUntil the last day on which the rider may buy that category's products
 */
public record Rider(String id, String name, String category, LocalDate categoryUntil) {
  public static final LocalDate FOR_GOOD = LocalDate.of(9999, 12, 31);

  private static final int MAX_NAME = 200;

  public Rider {
    Names.identifier("a rider", id);
    if (name.length() > MAX_NAME || name.indexOf(0) >= 0) {
      throw new PilotException("A name has at most " + MAX_NAME + " characters of text.");
    }
  }

  public static Rider of(String id) {
    return new Rider(id, "", "", FOR_GOOD);
  }

  public boolean mayBuy(Product product, LocalDate today) {
    return product.category().isEmpty()
        || (product.category().equals(category) && !today.isAfter(categoryUntil));
  }
}
