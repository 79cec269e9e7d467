package org.veilcard.ticketing.office;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.veilcard.ticketing.database.Database;
import org.veilcard.ticketing.fares.Money;
import org.veilcard.ticketing.sync.Outcome;

/** What the back office can tell. No query joins a tap to a rider, and none could. */
public final class Reports {
  /** Entries at a station in one hour of one day. */
  public record Entries(LocalDate day, String station, int hour, long passes, long rides) {}

  /** Entries at a station in one hour of the day, over several days. */
  public record HourTotal(String station, int hour, long entries) {}

  public record OutcomeTotal(Outcome outcome, long taps) {}

  /** The sales of a product on one day. */
  public record Takings(
      LocalDate day, String product, long sold, long unfinished, long total, String currency) {
    public Money amount() {
      return new Money(total, currency);
    }
  }

  /** One of the uses of a token that was used more than once. */
  public record Spend(
      String token, LocalDate day, int hour, int minute, String station, String gate) {}

  /**
   * A gate, with its taps in the period asked for.
   *
   * @param lastSync seconds since 1970, or 0
   * @param clockOffset how many seconds its clock was ahead at that sync
   */
  public record Health(
      String name,
      String station,
      boolean revoked,
      long lastSync,
      long backlog,
      long clockOffset,
      long taps,
      long torn,
      long held) {
    private static final Duration SILENT = Duration.ofMinutes(10);
    private static final Duration SKEWED = Duration.ofMinutes(1);

    /** What needs attention; empty if nothing does. */
    public Optional<String> problem(Instant now) {
      if (revoked) {
        return Optional.of("revoked");
      }
      if (lastSync == 0) {
        return Optional.of("never synced");
      }
      if (now.getEpochSecond() - lastSync > SILENT.toSeconds()) {
        return Optional.of("offline");
      }
      return Math.abs(clockOffset) > SKEWED.toSeconds()
          ? Optional.of("clock is wrong")
          : Optional.empty();
    }
  }

  /** Days from one to another, both included. */
  public record Days(LocalDate from, LocalDate to) {
    public static final Days ALL = new Days(LocalDate.EPOCH, Rider.FOR_GOOD);
  }

  private final Database database;

  Reports(Database database) {
    this.database = database;
  }

  public List<Entries> entries(Days days) {
    return within(
        days,
        Entries.class,
        """
        SELECT day, station, hour, COUNT(*) - COUNT(token) AS passes, COUNT(token) AS rides
        FROM tap JOIN gate ON gate.name = tap.gate
        WHERE day BETWEEN ? AND ? AND outcome IN ('PASS', 'RIDE')
        GROUP BY day, station, hour ORDER BY day, station, hour
        """);
  }

  public List<HourTotal> entriesByHour(Days days) {
    return within(
        days,
        HourTotal.class,
        """
        SELECT station, hour, COUNT(*) AS entries FROM tap JOIN gate ON gate.name = tap.gate
        WHERE day BETWEEN ? AND ? AND outcome IN ('PASS', 'RIDE') GROUP BY station, hour
        """);
  }

  public List<OutcomeTotal> outcomes(Days days) {
    return within(
        days,
        OutcomeTotal.class,
        "SELECT outcome, COUNT(*) AS taps FROM tap WHERE day BETWEEN ? AND ? GROUP BY outcome ORDER BY taps DESC, outcome");
  }

  public List<Takings> takings(Days days) {
    return within(
        days,
        Takings.class,
        """
        SELECT day, product, COUNT(*) AS sold, COUNT(*) FILTER (WHERE NOT delivered) AS unfinished,
          SUM(price) AS total, currency
        FROM sale WHERE day BETWEEN ? AND ? GROUP BY day, product, currency ORDER BY day DESC, product
        """);
  }

  public List<Health> health(Days days) {
    return within(
        days,
        Health.class,
        """
        SELECT name, station, key_hash IS NULL AS revoked, last_sync, backlog, clock_offset,
          COALESCE(taps, 0) AS taps, COALESCE(torn, 0) AS torn, COALESCE(held, 0) AS held
        FROM gate LEFT JOIN (
          SELECT gate, COUNT(*) AS taps, COUNT(*) FILTER (WHERE outcome = 'TORN') AS torn, SUM(held) AS held
          FROM tap WHERE day BETWEEN ? AND ? GROUP BY gate) counts ON counts.gate = gate.name
        ORDER BY station, name
        """);
  }

  /** Every use of the tokens that were spent more than once, one of those uses in these days. */
  public List<Spend> doubleSpends(Days days) {
    return within(
        days,
        Spend.class,
        """
        SELECT token, day, hour, minute, station, gate FROM tap JOIN gate ON gate.name = tap.gate
        WHERE token IN (
          SELECT token FROM tap WHERE day BETWEEN ? AND ? AND token IN (
            SELECT token FROM tap WHERE token IS NOT NULL GROUP BY token HAVING COUNT(*) > 1))
        ORDER BY token, day, hour, minute
        """);
  }

  private <T extends Record> List<T> within(Days days, Class<T> type, String sql) {
    return database.list(type, sql, days.from().toString(), days.to().toString());
  }
}
