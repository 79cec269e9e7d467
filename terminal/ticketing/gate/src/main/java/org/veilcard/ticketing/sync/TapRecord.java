package org.veilcard.ticketing.sync;

import java.util.regex.Pattern;

/**
 * All that is kept of a tap.
 *
 * @param run drawn whenever a gate starts, so that a restored journal repeats no record's key
 * @param number counts the journal's records
 * @param minute since 1970
 * @param held whether the rider had to hold the card
 * @param token for a ride, 16 bytes of its token's digest in hex; otherwise empty, as it is for a
 *     ride that was admitted on a retry, whose proof the gate never saw
 */
public record TapRecord(
    long run, long number, int minute, Outcome outcome, boolean held, String token) {
  private static final Pattern TOKEN = Pattern.compile("[0-9a-f]{32}");

  public TapRecord {
    if (minute < 0
        || !(token.isEmpty() || (outcome == Outcome.RIDE && TOKEN.matcher(token).matches()))) {
      throw new IllegalArgumentException("record " + number + " has a wrong time or token");
    }
  }
}
