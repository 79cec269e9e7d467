package org.veilcard.ticketing.office;

import java.time.Clock;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.veilcard.ticketing.database.Database;

/** The audit trail: who did what, and when. Entries are never deleted. */
public final class Trail {
  /** The actor of what is done with the veilcard command, which needs no account. */
  public static final String COMMAND_LINE = "(command line)";

  /**
   * One action.
   *
   * @param time seconds since 1970
   * @param rider empty if the action concerns none
   */
  public record Entry(long time, String actor, String action, String rider, String detail) {}

  private final Database database;
  private final Clock clock;

  Trail(Database database, Clock clock) {
    this.database = database;
    this.clock = clock;
  }

  public void record(String actor, String action, String detail) {
    add(new Entry(clock.instant().getEpochSecond(), actor, action, "", detail));
  }

  /**
   * Records what was done for a rider, to the hour only: the minute at which a rider left the desk
   * would point to their tap at the gate next to it.
   */
  public void record(String actor, String action, String rider, String detail) {
    long hour = ZonedDateTime.now(clock).truncatedTo(ChronoUnit.HOURS).toEpochSecond();
    add(new Entry(hour, actor, action, rider, detail));
  }

  private void add(Entry entry) {
    database.change(
        "INSERT INTO trail SELECT COALESCE(MAX(number), 0) + 1, ?, ?, ?, ?, ? FROM trail",
        entry.time(),
        entry.actor(),
        entry.action(),
        entry.rider(),
        entry.detail());
  }

  /** The entries of these days, both included, newest first. */
  public List<Entry> between(LocalDate from, LocalDate to) {
    return database.list(
        Entry.class,
        "SELECT * FROM trail WHERE time >= ? AND time < ? ORDER BY number DESC",
        from.atStartOfDay(clock.getZone()).toEpochSecond(),
        to.plusDays(1).atStartOfDay(clock.getZone()).toEpochSecond());
  }

  List<Entry> about(String rider) {
    return database.list(Entry.class, "SELECT * FROM trail WHERE rider = ? ORDER BY number", rider);
  }
}
