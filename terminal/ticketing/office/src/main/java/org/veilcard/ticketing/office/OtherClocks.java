package org.veilcard.ticketing.office;

import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.database.Database;

/**
 * Other clocks' word on today's date. One clock may be wrong, so nothing is taken from a rider or
 * withheld from a gate for being over until a second one agrees.
 */
public final class OtherClocks {
  private static final String CONFIRMED = "confirmed_day";

  private final Database database;
  private final Clock clock;

  OtherClocks(Database database, Clock clock) {
    this.database = database;
    this.clock = clock;
  }

  /** The latest day that more than half of the gates have reached, each by its own clock. */
  public Optional<LocalDate> gatesDay() {
    List<Long> clocks =
        database.column(
            Long.class,
            "SELECT last_sync + clock_offset FROM gate WHERE last_sync > 0 AND key_hash IS NOT NULL ORDER BY 1");
    return clocks.isEmpty()
        ? Optional.empty()
        : Optional.of(
            LocalDate.ofInstant(
                Instant.ofEpochSecond(clocks.get((clocks.size() - 1) / 2)), clock.getZone()));
  }

  /** The latest day that has come by this clock, and also by the gates' or a person's word. */
  public LocalDate agreedDay() {
    LocalDate today = LocalDate.now(clock);
    if (database.setting(CONFIRMED).equals(Optional.of(today.toString()))) {
      return today;
    }
    LocalDate gates = gatesDay().orElse(LocalDate.EPOCH);
    return gates.isBefore(today) ? gates : today;
  }

  /** What to tell a clerk if the gates contradict this clock. */
  public Optional<String> doubt() {
    LocalDate today = LocalDate.now(clock);
    return gatesDay()
        .filter(gates -> gates.isAfter(today) || agreedDay().isBefore(today))
        .map(
            gates ->
                "By this desk's clock it is %s, but the gates last reported %s. Check the clock."
                    .formatted(today, gates));
  }

  /** Takes a person's word that this clock has the right day, as when the gates are offline. */
  public void confirm(LocalDate day) {
    if (!day.equals(LocalDate.now(clock))) {
      throw new PilotException("This page is from another day. Load it again.");
    }
    database.set(CONFIRMED, day.toString());
  }
}
