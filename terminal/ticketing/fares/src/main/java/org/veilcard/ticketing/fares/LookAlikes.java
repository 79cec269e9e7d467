package org.veilcard.ticketing.fares;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** Finds names that a person would take for one: City and city, Zone 1 and zone-1, 1 and 01. */
public final class LookAlikes {
  private static final Pattern ACCENTS = Pattern.compile("[\\u0300-\\u036f]");

  /** Not between two digits, where it tells zone 1-2 from zone 12. */
  private static final Pattern GAP = Pattern.compile("(?<!\\d)[\\h_.-]|[\\h_.-](?!\\d)");

  private static final Pattern NUMBER = Pattern.compile("^0*(\\d+?)(?:[.,]0+)?$");

  private LookAlikes() {}

  /** Equal for names that differ only in spelling. */
  public static String key(String name) {
    String letters =
        ACCENTS.matcher(Normalizer.normalize(name, Normalizer.Form.NFKD)).replaceAll("");
    return number(GAP.matcher(letters.toLowerCase(Locale.ROOT)).replaceAll(""));
  }

  /**
   * 7 for 007 and for 7.0, which spreadsheets and scripts turn into each other; other text stays.
   */
  private static String number(String name) {
    return NUMBER.matcher(name).replaceFirst("$1");
  }
}
