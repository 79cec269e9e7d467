package org.veilcard.ticketing.office;

import java.time.Clock;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.database.Database;
import org.veilcard.ticketing.fares.Money;

/** Clerks' shifts. One begins with a clerk's first sale or correction, and ends with cashing up. */
public final class Shifts {
  /**
   * One clerk's time at the till.
   *
   * @param opened seconds since 1970, cut to the hour, since a rider's sale opened it
   * @param closed seconds since 1970, or 0 while it is in progress
   */
  public record Shift(String id, String clerk, long opened, long closed) {}

  /**
   * What a shift took by one means of payment, in minor units.
   *
   * @param counted 0 until the shift is cashed up
   */
  public record Total(Payment payment, String currency, long sold, long returned, long counted) {
    public Money expected() {
      return new Money(sold - returned, currency);
    }

    /** Positive if the till holds more than the books say. */
    public Money difference() {
      return new Money(counted - sold + returned, currency);
    }

    /** Names this total among those of its shift. */
    public String key() {
      return payment + "-" + currency;
    }
  }

  private final Database database;
  private final Clock clock;

  Shifts(Database database, Clock clock) {
    this.database = database;
    this.clock = clock;
  }

  /**
   * The shift to which a clerk's next line in the books belongs; none for the command line. Call it
   * in that line's transaction: it locks the shift, which then cannot be cashed up without the
   * line.
   */
  String join(String clerk) {
    if (clerk.equals(Trail.COMMAND_LINE)) {
      return "";
    }
    database.change(
        """
        INSERT INTO shift (id, clerk, opened) VALUES (?, ?, ?)
        ON CONFLICT (clerk) WHERE closed = 0 DO UPDATE SET closed = 0
        """,
        Secrets.random(8),
        clerk,
        ZonedDateTime.now(clock).truncatedTo(ChronoUnit.HOURS).toEpochSecond());
    return inProgress(clerk).orElseThrow().id();
  }

  public Optional<Shift> inProgress(String clerk) {
    return database.find(Shift.class, "SELECT * FROM shift WHERE clerk = ? AND closed = 0", clerk);
  }

  public Shift get(String id) {
    return database
        .find(Shift.class, "SELECT * FROM shift WHERE id = ?", Names.identifier("a shift", id))
        .orElseThrow(() -> new PilotException("There is no such shift."));
  }

  /** The shifts that are in progress or ended since then, newest first. */
  public List<Shift> since(Instant time) {
    return database.list(
        Shift.class,
        "SELECT * FROM shift WHERE closed = 0 OR closed >= ? ORDER BY closed = 0 DESC, closed DESC, clerk",
        time.getEpochSecond());
  }

  public List<Total> totals(Shift shift) {
    return database.list(
        Total.class,
        """
        SELECT book.payment, book.currency,
          SUM(CASE WHEN kind = 'SALE' THEN amount ELSE 0 END) AS sold,
          SUM(CASE WHEN kind = 'SALE' THEN 0 ELSE -amount END) AS returned,
          COALESCE(MAX(counted), 0) AS counted
        FROM book LEFT JOIN shift_count c
          ON c.shift = book.shift AND c.payment = book.payment AND c.currency = book.currency
        WHERE book.shift = ? GROUP BY book.payment, book.currency ORDER BY book.payment, book.currency
        """,
        shift.id());
  }

  /**
   * Ends a shift with what was counted.
   *
   * @param seen the totals against which the till was counted, each with its count
   */
  public void cashUp(Shift shift, List<Total> seen) {
    database.inOneStep(
        h -> {
          if (!database.change(
              "UPDATE shift SET closed = ? WHERE id = ? AND closed = 0",
              clock.instant().getEpochSecond(),
              shift.id())) {
            throw new PilotException("This shift has already been cashed up.");
          }
          for (Total total : seen) {
            h.execute(
                "INSERT INTO shift_count VALUES (?, ?, ?, ?)",
                shift.id(),
                total.payment().name(),
                total.currency(),
                total.counted());
          }
          if (!totals(shift).equals(seen)) {
            throw new PilotException("This shift has had another sale or refund. Count again.");
          }
        });
  }
}
