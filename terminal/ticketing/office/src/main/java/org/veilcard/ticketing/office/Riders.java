package org.veilcard.ticketing.office;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.veilcard.card.HolderCode;
import org.veilcard.card.LossCode;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.database.Database;

/** Riders, their cards, and the codes of cards that were lost. */
public final class Riders {
  public static final int PIN_DIGITS = 6;

  private static final int ADMIN_PIN_DIGITS = 8;
  private static final Pattern ACCENTS = Pattern.compile("\\p{M}");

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

  /**
   * The riders whose identifier or name contains {@code text}, the shortest identifiers first. It
   * matches here and not in SQL, as the two databases differ about case and accents.
   */
  public List<Rider> search(String text) {
    String wanted = folded(text);
    return database.list(Rider.class, "SELECT * FROM rider ORDER BY LENGTH(id), id").stream()
        .filter(rider -> folded(rider.id() + " " + rider.name()).contains(wanted))
        .toList();
  }

  private static String folded(String text) {
    String decomposed = Normalizer.normalize(text, Normalizer.Form.NFKD);
    return ACCENTS.matcher(decomposed).replaceAll("").toLowerCase(Locale.ROOT);
  }

  public void markServed(String batch, String rider) {
    database.change("INSERT INTO served VALUES (?, ?) ON CONFLICT DO NOTHING", batch, rider);
  }

  public boolean wasServed(String batch, String rider) {
    String query = "SELECT rider FROM served WHERE batch = ? AND rider = ?";
    return !database.column(String.class, query, batch, rider).isEmpty();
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

  /** Keeps the letter true after a new PIN, unless it has been erased. */
  public void replaceFirstPin(Holding card, String pin) {
    database.change(
        "UPDATE card SET first_pin = ? WHERE rider = ? AND number = ? AND loss_hash IS NULL",
        pin,
        card.rider(),
        card.number());
  }

  /** Frees the rider for a new card. Gates are not told, but a later report still blocks it. */
  public void writeOff(String rider) {
    database.change(
        "UPDATE card SET state = 'LOST', first_pin = '', first_holder_code = '' WHERE rider = ? AND state = 'ACTIVE'",
        rider);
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
    String rider =
        database.column(String.class, "SELECT rider FROM card WHERE loss_hash = ?", hash).stream()
            .findFirst()
            .orElseThrow(() -> new PilotException("No card is registered with this loss code."));
    database.inOneStep(
        h -> {
          h.execute("UPDATE card SET state = 'LOST' WHERE loss_hash = ?", hash);
          h.execute("INSERT INTO lost_code VALUES (?) ON CONFLICT DO NOTHING", code.text());
        });
    return get(rider);
  }

  public List<String> lostCodes() {
    return database.column(String.class, "SELECT code FROM lost_code ORDER BY code");
  }
}
