package org.veilcard.ticketing.office;

import java.util.List;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.database.Database;

/** All that the office keeps about one rider, to hand over or to erase. */
public final class RiderData {
  /** Stands for every erased rider in the books. It is no identifier, so no page can reach it. */
  public static final String ERASED = "(erased)";

  /** A card, without the secrets that only desks may have. */
  public record CardRecord(int number, String state, boolean lossCodeRegistered) {}

  /** Amounts are in minor units, and times in seconds since 1970. */
  public record Export(
      Rider rider,
      List<CardRecord> cards,
      List<Sale> sales,
      List<Correction> corrections,
      List<RemovedRides.Lot> removedRides,
      List<String> batches,
      List<Trail.Entry> trail) {}

  private final Office office;
  private final Database database;

  RiderData(Office office, Database database) {
    this.office = office;
    this.database = database;
  }

  public Export export(String id, String actor) {
    Rider rider = office.riders().get(id);
    office.trail().record(actor, "Data exported", id, "");
    List<Sale> sales = office.sales().of(id);
    return new Export(
        rider,
        database.list(
            CardRecord.class,
            "SELECT number, state, loss_hash IS NOT NULL AS loss_code_registered FROM card WHERE rider = ? ORDER BY number",
            id),
        sales,
        sales.stream().flatMap(sale -> office.sales().correctionOf(sale).stream()).toList(),
        office.removedRides().of(id),
        database.column(
            String.class, "SELECT DISTINCT batch FROM served WHERE rider = ? ORDER BY batch", id),
        office.trail().about(id));
  }

  /** What a person must know before erasing this rider. */
  public String consequences(String id) {
    long valid =
        office.sales().of(office.riders().get(id).id()).stream()
            .filter(sale -> !sale.corrected() && !sale.expiry().isBefore(office.today()))
            .count();
    return "Erasing cannot be undone, and the number %s cannot be used again. Purchases that have not expired: %d. What is on the card goes on working at gates. A pass that waits in the books, and rides that are still to be delivered, are lost. No desk can serve, block or refund the card."
        .formatted(id, valid);
  }

  /** Forgets a rider. Their sales stay in the books, linked to nobody and not to each other. */
  public void erase(String id, String actor) {
    office.riders().get(id);
    database.inOneStep(
        h -> {
          h.execute(
              "INSERT INTO rider VALUES (?, '', '', ?) ON CONFLICT DO NOTHING",
              ERASED,
              Rider.FOR_GOOD.toString());
          String sales = "SELECT reference FROM sale WHERE rider = ?";
          h.execute("UPDATE correction SET reason = '' WHERE sale IN (" + sales + ")", id);
          // A list's references are digests of the rider's number, which could be tried out.
          for (String reference : database.column(String.class, sales, id)) {
            h.execute(
                "UPDATE sale SET reference = ?, rider = ?, line = 0, card = 0 WHERE reference = ?",
                Secrets.random(16),
                ERASED,
                reference);
          }
          h.execute("UPDATE trail SET rider = ? WHERE rider = ?", ERASED, id);
          h.execute("DELETE FROM served WHERE rider = ?", id);
          h.execute("DELETE FROM card WHERE rider = ?", id);
          h.execute("DELETE FROM rider WHERE id = ?", id);
          Revocations revocations = new Revocations(database);
          revocations.add(revocations.ofRider(id));
          office.trail().record(actor, "Rider erased", ERASED, "");
        });
  }
}
