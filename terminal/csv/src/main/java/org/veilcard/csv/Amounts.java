package org.veilcard.csv;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Currency;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Amounts of money. The whole text has to be one number: no character is ever passed over. */
final class Amounts {
  /** A number between two words, either of which may be the currency's sign. */
  private static final Pattern PARTS =
      Pattern.compile(
          "(?<minus>-?)(?<before>(?:[\\p{L}\\p{Sc}]{1,4})?)\\h?(?<lateMinus>-?)"
              + "(?<number>[\\d.,][\\d.,'\u2019\\h]*?(?:[eE][+-]\\d\\d)?)"
              + "\\h?(?<after>(?:[\\p{L}\\p{Sc}]{1,4})?)");

  /** Digits in one run or in groups of three, and a fraction behind another mark than theirs. */
  private static final Pattern NUMBER =
      Pattern.compile(
          "(?<whole>\\d{1,12}|(?=[.,])|[1-9]\\d{0,2}(?<gap>[.,'\u2019\\h])\\d{3}(?:\\k<gap>\\d{3}){0,2})"
              + "(?:(?!\\k<gap>)[.,](?<fraction>\\d{1,17}))?");

  private static final Pattern THOUSAND_OR_FRACTION = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}");
  private static final int MAX_LENGTH = 48;
  private static final Map<Currency, Set<String>> SIGNS = new ConcurrentHashMap<>();

  private Amounts() {}

  /**
   * @param pointIsDecimal whether 1.250 is known not to be a thousand
   */
  static BigDecimal parse(String text, Currency currency, boolean pointIsDecimal) {
    Matcher parts = PARTS.matcher(Spellings.narrow(text));
    if (text.length() > MAX_LENGTH || !parts.matches()) {
      throw notAnAmount();
    }
    String before = parts.group("before");
    String after = parts.group("after");
    String minus = parts.group("minus") + parts.group("lateMinus");
    if (minus.length() > 1 || (!before.isEmpty() && !after.isEmpty())) {
      throw notAnAmount();
    }
    String sign = before + after;
    if (!sign.isEmpty() && !signs(currency).contains(sign.toUpperCase(Locale.ROOT))) {
      throw new IllegalArgumentException("is not an amount in " + currency + " such as 2.50");
    }
    BigDecimal amount = number(parts.group("number"), pointIsDecimal);
    return minus.isEmpty() ? amount : amount.negate();
  }

  private static BigDecimal number(String text, boolean pointIsDecimal) {
    if (Spellings.isScientific(text)) {
      return new BigDecimal(text.replace(',', '.'));
    }
    if (THOUSAND_OR_FRACTION.matcher(text).matches()) {
      if (pointIsDecimal && text.contains(".")) {
        return new BigDecimal(text);
      }
      throw new IllegalArgumentException(
          "could be a thousand or a fraction. Write it without a thousands separator, or with"
              + " another number of decimals");
    }
    Matcher number = NUMBER.matcher(text);
    if (!number.matches()) {
      throw notAnAmount();
    }
    return new BigDecimal(
        number.group("whole").replaceAll("\\D", "")
            + "."
            + Objects.requireNonNullElse(number.group("fraction"), "0"));
  }

  /** The currency's code, and how it is written in the countries that use it and elsewhere. */
  private static Set<String> signs(Currency currency) {
    return SIGNS.computeIfAbsent(
        currency,
        key ->
            Stream.concat(
                    Stream.of(key.getCurrencyCode(), key.getSymbol(Locale.ENGLISH)),
                    Arrays.stream(Locale.getAvailableLocales())
                        .filter(locale -> uses(locale, key))
                        .map(key::getSymbol))
                .map(sign -> Spellings.narrow(sign).replace(".", "").toUpperCase(Locale.ROOT))
                .collect(Collectors.toSet()));
  }

  private static boolean uses(Locale locale, Currency currency) {
    return Locale.getISOCountries(Locale.IsoCountryCode.PART1_ALPHA2).contains(locale.getCountry())
        && currency.equals(Currency.getInstance(locale));
  }

  private static IllegalArgumentException notAnAmount() {
    return new IllegalArgumentException("is not an amount such as 2.50");
  }
}
