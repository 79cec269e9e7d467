package org.veilcard.ticketing.fares;

import java.util.Arrays;
import java.util.Locale;

/**
 * What a product puts on a card. Its text, such as "month pass" or "10 rides", is what is stored.
 */
public sealed interface Ticket {
  /** The most rides in one product: with their prepared showings they fit beside a pass. */
  int MAX_RIDES = 40;

  /** An Idemix credential, good for any number of entries. */
  record Pass(Period period) implements Ticket {
    @Override
    public String toString() {
      return period.name().toLowerCase(Locale.ROOT) + " pass";
    }
  }

  /** U-Prove tokens, each good for one entry. */
  record Rides(int count) implements Ticket {
    @Override
    public String toString() {
      return count + (count == 1 ? " ride" : " rides");
    }
  }

  static Ticket parse(String text) {
    String words =
        text.toLowerCase(Locale.ROOT)
            .replaceAll("\\s+", " ")
            .replace("daily", "day")
            .replace("ly pass", " pass");
    if (words.matches("\\d{1,2} ?rides?")) {
      int count = Integer.parseInt(words.replaceAll("\\D", ""));
      if (count >= 1 && count <= MAX_RIDES) {
        return new Rides(count);
      }
    }
    return Arrays.stream(Period.values())
        .map(Pass::new)
        .filter(pass -> pass.toString().equals(words))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "should be 1 to "
                        + MAX_RIDES
                        + " rides, as in \"10 rides\", or a day, week, month, quarter or year pass"));
  }
}
