package org.veilcard.ticketing.office;

import java.time.LocalDate;
import java.util.List;
import org.veilcard.ticketing.database.Database;
import org.veilcard.ticketing.sync.Outcome;

/** What the back office can tell. No query joins a tap to a rider, and none could. */
public final class Reports {
  /** Entries at a station in one hour of one day. */
  public record Entries(
      LocalDate day, String station, int hour, long passes, long rides, long transfers) {}

  /** Entries at a station in one hour of the day, over several days. */
  public record HourTotal(String station, int hour, long entries) {}

  public record OutcomeTotal(Outcome outcome, long taps) {}

  public record GateTotal(String gate, String station, Outcome outcome, long taps) {}

  /**
   * A void, refund or exchange, with the sale that it corrects.
   *
   * @param charged in minor units, as is {@code givenBack}
   */
  public record CorrectedSale(
      LocalDate day,
      String kind,
      String clerk,
      String name,
      int quantity,
      LocalDate soldOn,
      String soldBy,
      long charged,
      long givenBack,
      String currency) {}

  /**
   * One of the uses of a token that was used more than once.
   *
   * @param unpaid false for its first use
   */
  public record Spend(
      String token,
      LocalDate day,
      int hour,
      int minute,
      String station,
      String gate,
      boolean unpaid) {}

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
        SELECT day, station, hour, COUNT(*) FILTER (WHERE outcome = 'PASS') AS passes,
          COUNT(*) FILTER (WHERE outcome = 'RIDE') AS rides,
          COUNT(*) FILTER (WHERE outcome = 'TRANSFER') AS transfers
        FROM tap JOIN gate ON gate.name = tap.gate
        WHERE day BETWEEN ? AND ? AND outcome IN ('PASS', 'RIDE', 'TRANSFER')
        GROUP BY day, station, hour ORDER BY day, station, hour
        """);
  }

  public List<HourTotal> entriesByHour(Days days) {
    return within(
        days,
        HourTotal.class,
        """
        SELECT station, hour, COUNT(*) AS entries FROM tap JOIN gate ON gate.name = tap.gate
        WHERE day BETWEEN ? AND ? AND outcome IN ('PASS', 'RIDE', 'TRANSFER') GROUP BY station, hour
        """);
  }

  public List<OutcomeTotal> outcomes(Days days) {
    return within(
        days,
        OutcomeTotal.class,
        "SELECT outcome, COUNT(*) AS taps FROM tap WHERE day BETWEEN ? AND ? GROUP BY outcome ORDER BY taps DESC, outcome");
  }

  /** All taps that there have been. */
  public List<GateTotal> tapsByGate() {
    return database.list(
        GateTotal.class,
        """
        SELECT gate, station, outcome, COUNT(*) AS taps FROM tap JOIN gate ON gate.name = tap.gate
        GROUP BY gate, station, outcome
        """);
  }

  /** Newest first. */
  public List<Takings> takings(Days days) {
    return within(
        days,
        Takings.class,
        """
        SELECT day, product, MAX(name) AS name, clerk, payment, currency,
          COUNT(*) FILTER (WHERE kind = 'SALE') AS sales,
          COUNT(*) FILTER (WHERE unfinished) AS unfinished,
          COUNT(*) FILTER (WHERE kind <> 'SALE') AS corrections,
          SUM(CASE WHEN kind = 'SALE' THEN amount ELSE 0 END) AS charged,
          SUM(CASE WHEN kind = 'SALE' THEN 0 ELSE -amount END) AS given_back
        FROM book WHERE day BETWEEN ? AND ? GROUP BY day, product, clerk, payment, currency
        ORDER BY day DESC, product, clerk, payment, currency
        """);
  }

  /** The corrections that were made in these days, newest first. */
  public List<CorrectedSale> corrections(Days days) {
    return within(
        days,
        CorrectedSale.class,
        """
        SELECT c.day, c.kind, c.clerk, s.name, s.quantity, s.day AS sold_on, s.clerk AS sold_by,
          s.price AS charged, -c.amount AS given_back, c.currency
        FROM book c JOIN sale s ON s.reference = c.sale
        WHERE c.day BETWEEN ? AND ? AND c.kind <> 'SALE' ORDER BY c.day DESC, s.name, c.reference
        """);
  }

  /** The uses in these days of tokens that had been spent before, and each one's first use. */
  public List<Spend> doubleSpends(Days days) {
    return within(
        days,
        Spend.class,
        """
        WITH spend AS (
          SELECT token, day, hour, minute, gate,
            ROW_NUMBER() OVER (PARTITION BY token ORDER BY day, hour, minute, gate, run, number) AS turn
          FROM tap WHERE token IN (
            SELECT token FROM tap WHERE token IS NOT NULL GROUP BY token HAVING COUNT(*) > 1)),
        again AS (SELECT * FROM spend WHERE turn > 1 AND day BETWEEN ? AND ?)
        SELECT token, day, hour, minute, station, gate, turn > 1 AS unpaid
        FROM (SELECT * FROM again UNION ALL
          SELECT * FROM spend WHERE turn = 1 AND token IN (SELECT token FROM again)) listed
        JOIN gate ON gate.name = listed.gate ORDER BY token, turn
        """);
  }

  private <T extends Record> List<T> within(Days days, Class<T> type, String sql) {
    return database.list(type, sql, days.from().toString(), days.to().toString());
  }
}
