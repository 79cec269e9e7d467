package org.veilcard.ticketing.office;

import java.time.LocalDate;
import java.util.List;
import org.veilcard.ticketing.database.Database;
import org.veilcard.ticketing.fares.Area;
import org.veilcard.ticketing.fares.Season;

/**
 * Rides that a desk took off a card. A card can only drop all its rides of one kind, so they are
 * counted first, and owed to the rider from the moment they are gone.
 */
public final class RemovedRides {
  /** The books store these names. */
  public enum State {
    /** Counted on the card, which may or may not have dropped them yet. */
    COUNTED,
    OWED,
    RETURNED
  }

  /**
   * Rides of one kind that were removed together.
   *
   * @param season whose keys the rides had, or go back under
   * @param expiry the last day for which they were sold
   */
  public record Lot(
      String reference,
      String rider,
      int season,
      String zones,
      int rides,
      LocalDate expiry,
      State state) {
    public Area area() {
      return Area.parse(zones);
    }
  }

  private final Database database;

  RemovedRides(Database database) {
    this.database = database;
  }

  /** Notes a count, just before the rides are removed. */
  public Lot count(String reference, String rider, Season season, Area area, int rides) {
    Lot lot =
        new Lot(
            reference,
            rider,
            season.number(),
            area.toString(),
            rides,
            season.ridesExpire(),
            State.COUNTED);
    database.change(
        "INSERT INTO removed_rides VALUES (?, ?, ?, ?, ?, ?, 'COUNTED')",
        lot.reference(),
        rider,
        lot.season(),
        lot.zones(),
        rides,
        lot.expiry().toString());
    return lot;
  }

  /** Forgets a count of rides that never left the card. */
  public void cancel(Lot lot) {
    database.change("DELETE FROM removed_rides WHERE reference = ?", lot.reference());
  }

  /**
   * Notes that the rides are gone, and that this many are owed. The count included whatever of
   * their kind was still to be delivered, so those deliveries are over.
   */
  public void owe(Lot lot, int rides) {
    database.inOneStep(
        h -> {
          String sameKind = " WHERE rider = ? AND season = ? AND zones = ? AND ";
          Object[] kind = {lot.rider(), lot.season(), lot.zones()};
          h.execute("UPDATE sale SET delivered = TRUE" + sameKind + "rides > 0", kind);
          h.execute(
              "UPDATE removed_rides SET state = 'RETURNED'" + sameKind + "state = 'OWED'", kind);
          h.execute(
              "UPDATE removed_rides SET rides = ?, state = ? WHERE reference = ?",
              rides,
              (rides > 0 ? State.OWED : State.RETURNED).name(),
              lot.reference());
        });
  }

  /** Makes owed rides go back under other keys. */
  public void moveTo(Lot lot, Season season) {
    database.change(
        "UPDATE removed_rides SET season = ? WHERE reference = ?",
        season.number(),
        lot.reference());
  }

  public void markReturned(Lot lot) {
    database.change(
        "UPDATE removed_rides SET state = 'RETURNED' WHERE reference = ?", lot.reference());
  }

  /** Whether rides that are still valid may be missing from the rider's card. */
  public boolean areOwed(String rider, LocalDate today) {
    return of(rider).stream()
        .anyMatch(lot -> lot.state() != State.RETURNED && !lot.expiry().isBefore(today));
  }

  public List<Lot> of(String rider) {
    return database.list(
        Lot.class, "SELECT * FROM removed_rides WHERE rider = ? ORDER BY reference", rider);
  }
}
