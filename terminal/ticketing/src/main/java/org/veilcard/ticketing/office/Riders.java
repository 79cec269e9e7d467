package org.veilcard.ticketing.office;

import java.util.List;
import java.util.Optional;
import org.veilcard.card.HolderCode;
import org.veilcard.card.LossCode;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.Secrets;

/** Riders, their cards, and the codes of cards that were lost. */
public final class Riders {
  public static final int PIN_DIGITS = 6;

  private static final int ADMIN_PIN_DIGITS = 8;
  private static final int MAX_FOUND = 25;

  /**
   * The card that a rider has, or is being given.
   *
   * @param number counts the rider's cards from 1
   * @param active false until it is known to be personalised
   * @param blockable whether the desk has the hash of its loss code
   */
  public record Holding(
      String rider,
      int number,
      boolean active,
      boolean blockable,
      String adminPin,
      String firstPin,
      String firstHolderCode) {
    @Override
    public String toString() {
      return "card " + number + " of " + rider;
    }
  }

  private final Database database;

  Riders(Database database) {
    this.database = database;
  }

  /** Adds a rider or updates the details. */
  public void save(Rider rider) {
    database.change(
        """
        INSERT INTO rider VALUES (?, ?, ?, ?) ON CONFLICT (id) DO UPDATE
        SET name = excluded.name, category = excluded.category, category_until = excluded.category_until
        """,
        rider.id(),
        rider.name(),
        rider.category(),
        rider.categoryUntil().toString());
  }

  public Optional<Rider> find(String id) {
    return database.find(
        Rider.class, "SELECT * FROM rider WHERE id = ?", Names.identifier("a rider", id));
  }

  public Rider get(String id) {
    return find(id).orElseThrow(() -> new PilotException("There is no rider \"" + id + "\"."));
  }

  /** The first riders whose identifier or name contains {@code text}. */
  public List<Rider> search(String text) {
    String pattern = "%" + text.replace("\0", "").replaceAll("[!%_]", "!$0") + "%";
    return database.list(
        Rider.class,
        "SELECT * FROM rider WHERE LOWER(id || ' ' || name) LIKE LOWER(?) ESCAPE '!' ORDER BY id LIMIT ?",
        pattern,
        MAX_FOUND);
  }

  public Optional<Holding> card(String rider) {
    return database.find(
        Holding.class,
        """
        SELECT *, state = 'ACTIVE' AS active, loss_hash IS NOT NULL AS blockable
        FROM card WHERE rider = ? AND state <> 'LOST'
        """,
        rider);
  }

  /** The number that the rider's card has, or the next one will have. */
  public int cardNumber(String rider) {
    return database
        .column(
            Integer.class,
            "SELECT COUNT(*) + 1 FROM card WHERE rider = ? AND state = 'LOST'",
            rider)
        .get(0);
  }

  /** Draws the secrets of a card that is about to be made. They void those of an earlier try. */
  public Holding reserveCard(String rider) {
    if (!database.change(
        """
        INSERT INTO card VALUES (?, ?, 'NEW', ?, ?, ?, NULL) ON CONFLICT (rider, number) DO UPDATE
        SET admin_pin = excluded.admin_pin, first_pin = excluded.first_pin,
          first_holder_code = excluded.first_holder_code
        WHERE card.state = 'NEW'
        """,
        rider,
        cardNumber(rider),
        Secrets.pin(ADMIN_PIN_DIGITS),
        Secrets.pin(PIN_DIGITS),
        HolderCode.generate().text())) {
      throw new PilotException(rider + " already has a card. If it is lost, report that first.");
    }
    return card(rider).orElseThrow();
  }

  public void activate(Holding card) {
    database.change(
        "UPDATE card SET state = 'ACTIVE' WHERE rider = ? AND state = 'NEW' AND admin_pin = ?",
        card.rider(),
        card.adminPin());
  }

  /** Keeps the hash of the card's loss code, and forgets what the rider was first given. */
  public void keepLossHash(Holding card, String hash) {
    if (!database.change(
        """
        UPDATE card SET loss_hash = ?, first_pin = '', first_holder_code = ''
        WHERE rider = ? AND number = ?
        AND (loss_hash = ? OR NOT EXISTS (SELECT 1 FROM card other WHERE other.loss_hash = ?))
        """,
        hash,
        card.rider(),
        card.number(),
        hash,
        hash)) {
      throw new PilotException(
          "Another card has this loss code, so this one cannot be registered.");
    }
  }

  /**
   * Blocks the card whose loss code this is, and returns its rider. Reporting twice is harmless.
   */
  public Rider reportLoss(LossCode code) {
    String hash = code.hash();
    return get(
        database
            .jdbi()
            .inTransaction(
                h -> {
                  if (h.execute("UPDATE card SET state = 'LOST' WHERE loss_hash = ?", hash) == 0) {
                    throw new PilotException("No card is registered with this loss code. ");
                  }
                  h.execute("INSERT INTO lost_code VALUES (?) ON CONFLICT DO NOTHING", code.text());
                  return h.select("SELECT rider FROM card WHERE loss_hash = ?", hash)
                      .mapTo(String.class)
                      .one();
                }));
  }

  public List<String> lostCodes() {
    return database.column(String.class, "SELECT code FROM lost_code ORDER BY code");
  }
}
