package org.veilcard.ticketing.office;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.veilcard.ticketing.fares.Money;

/**
 * The money that moved on one day for one product, clerk and means of payment. A correction counts
 * on the day when it was made. Every table of takings is a sum of these, so all of them agree.
 *
 * @param name the product's, when it was sold
 * @param clerk empty if unknown, as is {@code payment}
 * @param charged in minor units, as is {@code givenBack}
 */
public record Takings(
    LocalDate day,
    String product,
    String name,
    String clerk,
    String payment,
    String currency,
    long sales,
    long unfinished,
    long corrections,
    long charged,
    long givenBack) {
  public Money net() {
    return new Money(charged - givenBack, currency);
  }

  /**
   * Adds up the rows that have the same key and currency, in the order of their keys. Besides its
   * numbers, each sum has the fields of its first row.
   */
  public static List<Takings> summed(List<Takings> rows, Function<Takings, String> key) {
    Map<String, Takings> sums = new TreeMap<>();
    rows.forEach(row -> sums.merge(key.apply(row) + "\0" + row.currency, row, Takings::plus));
    return new ArrayList<>(sums.values());
  }

  /** One sum for each currency. */
  public static List<Takings> totals(List<Takings> rows) {
    return summed(rows, row -> "");
  }

  private Takings plus(Takings more) {
    return new Takings(
        day,
        product,
        name,
        clerk,
        payment,
        currency,
        sales + more.sales,
        unfinished + more.unfinished,
        corrections + more.corrections,
        charged + more.charged,
        givenBack + more.givenBack);
  }
}
