package org.veilcard.ticketing.office;

import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.veilcard.ticketing.database.Database;
import org.veilcard.ticketing.fares.Area;

/** The record of sales. */
public final class Sales {
  private final Database database;

  Sales(Database database) {
    this.database = database;
  }

  /** Records a sale, unless its reference is taken. */
  public void open(Sale sale) {
    database.change(
        "INSERT INTO sale VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, FALSE) ON CONFLICT DO NOTHING",
        sale.reference(),
        sale.rider(),
        sale.product(),
        sale.rides(),
        sale.zones(),
        sale.season(),
        sale.expiry().toString(),
        sale.price(),
        sale.currency(),
        sale.day().toString());
  }

  public void markDelivered(Sale sale) {
    database.change("UPDATE sale SET delivered = TRUE WHERE reference = ?", sale.reference());
  }

  public Optional<Sale> find(String reference) {
    return database.find(Sale.class, "SELECT * FROM sale WHERE reference = ?", reference);
  }

  /** Newest first. */
  public List<Sale> of(String rider) {
    return database.list(
        Sale.class,
        "SELECT * FROM sale WHERE rider = ? ORDER BY day DESC, expiry DESC, reference",
        rider);
  }

  /** How many other riders show a gate just what the buyer of this sale shows. */
  public int others(Sale sale) {
    return database
        .column(
            Integer.class,
            """
            SELECT COUNT(DISTINCT rider) FROM sale s
            WHERE rider <> ? AND zones = ? AND season = ? AND expiry = ? AND (rides = 0) = ?
            AND (rides > 0 OR NOT EXISTS (SELECT 1 FROM sale later
              WHERE later.rider = s.rider AND later.rides = 0 AND later.expiry > s.expiry))
            """,
            sale.rider(),
            sale.zones(),
            sale.season(),
            sale.expiry().toString(),
            sale.isPass())
        .get(0);
  }

  /** The areas of passes, or of rides, that have been sold and have not expired. */
  List<Area> areasSold(boolean passes, LocalDate today) {
    return database
        .column(
            String.class,
            "SELECT DISTINCT zones FROM sale WHERE (rides = 0) = ? AND expiry >= ? ORDER BY zones",
            passes,
            today.toString())
        .stream()
        .map(Area::parse)
        .toList();
  }
}
