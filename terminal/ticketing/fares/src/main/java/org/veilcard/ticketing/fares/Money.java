package org.veilcard.ticketing.fares;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Currency;
import java.util.Locale;
import org.veilcard.csv.CsvRow;

/**
 * An amount of money.
 *
 * @param minorUnits cents, or what the currency has in their place
 */
public record Money(long minorUnits, String currency) {
  /** Reads two columns of a row. The amount may be negative. */
  public static Money read(CsvRow row, String amountColumn, String currencyColumn) {
    return readIn(row.parsed(currencyColumn, Money::currencyCode), row, amountColumn);
  }

  /** Reads an amount whose currency is known. */
  public static Money readIn(String currency, CsvRow row, String amountColumn) {
    // A spreadsheet may save 2.3 as 2.2999999999999998.
    BigDecimal amount =
        row.amount(amountColumn, Currency.getInstance(currency))
            .setScale(9, RoundingMode.HALF_EVEN);
    try {
      return new Money(amount.movePointRight(decimals(currency)).longValueExact(), currency);
    } catch (ArithmeticException e) {
      throw row.error(
          amountColumn + " \"" + row.text(amountColumn) + "\" has more decimals than " + currency);
    }
  }

  private static String currencyCode(String text) {
    try {
      return Currency.getInstance(text.toUpperCase(Locale.ROOT)).getCurrencyCode();
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("is not a currency code such as EUR", e);
    }
  }

  private static int decimals(String currency) {
    return Math.max(0, Currency.getInstance(currency).getDefaultFractionDigits());
  }

  public BigDecimal amount() {
    return BigDecimal.valueOf(minorUnits, decimals(currency));
  }

  public Money times(int factor) {
    return new Money(minorUnits * factor, currency);
  }

  @Override
  public String toString() {
    return amount() + " " + currency;
  }
}
