package org.veilcard.ticketing.office;

import java.util.List;
import java.util.Optional;
import org.veilcard.ticketing.database.Database;

/** Who has been served from a list under which batch name. It keeps no time. */
public final class Batches {
  private final Database database;

  Batches(Database database) {
    this.database = database;
  }

  /**
   * Notes that a rider has been served, or that an edit of their row has been applied.
   *
   * @param details a digest of what the list says of the rider
   */
  public void markServed(String batch, String rider, String details) {
    database.inOneStep(
        h -> {
          h.execute("INSERT INTO served VALUES (?, ?) ON CONFLICT DO NOTHING", batch, rider);
          h.execute(
              "INSERT INTO served_row VALUES (?, ?, ?) ON CONFLICT (batch, rider) DO UPDATE SET details = excluded.details",
              batch,
              rider,
              details);
        });
  }

  /**
   * What {@link #markServed} was given. The text is empty for a rider whom Veilcard 0.1.0 served.
   */
  public Optional<String> served(String batch, String rider) {
    String query =
        "SELECT COALESCE(details, '') FROM served LEFT JOIN served_row USING (batch, rider) WHERE batch = ? AND rider = ?";
    return database.column(String.class, query, batch, rider).stream().findFirst();
  }

  /** The id of every rider, against which a list's numbers are checked. */
  public List<String> riderIds() {
    return database.column(String.class, "SELECT id FROM rider ORDER BY LENGTH(id), id");
  }
}
