package org.veilcard.ticketing.office;

import java.util.Optional;
import org.veilcard.card.HolderCode;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.database.Database;

/** What the office knows of riders' cards. */
public final class Cards {
  public static final int PIN_DIGITS = 6;

  private static final String ONE_CARD = " WHERE rider = ? AND number = ?";

  private final Database database;

  Cards(Database database) {
    this.database = database;
  }

  /** The rider's card, even if it is still being made. */
  public Optional<Holding> find(String rider) {
    return database.find(
        Holding.class,
        """
        SELECT *, state = 'ACTIVE' AS active, loss_hash IS NOT NULL AS blockable
        FROM card WHERE rider = ? AND state <> 'LOST'
        """,
        rider);
  }

  /** The rider's card, if it is ready for use. */
  public Optional<Holding> active(String rider) {
    return find(rider).filter(Holding::active);
  }

  /** The number that the rider's card has, or the next one will have. */
  public int number(String rider) {
    String query =
        "SELECT COALESCE(MAX(number), 0) + 1 FROM card WHERE rider = ? AND state = 'LOST'";
    return find(rider)
        .map(Holding::number)
        .orElseGet(() -> database.column(Integer.class, query, rider).get(0));
  }

  /** Enters a card that is about to be made, with a fresh letter. It voids an earlier attempt. */
  public Holding reserve(
      String rider, int number, int attempt, String deskSecret, String adminPin) {
    if (!database.change(
        """
        INSERT INTO card (rider, number, state, attempt, desk_secret, admin_pin, first_pin, first_holder_code)
        VALUES (?, ?, 'NEW', ?, ?, ?, ?, ?) ON CONFLICT (rider, number) DO UPDATE
        SET attempt = excluded.attempt, desk_secret = excluded.desk_secret, admin_pin = excluded.admin_pin,
          first_pin = excluded.first_pin, first_holder_code = excluded.first_holder_code, note = '', pass = ''
        WHERE card.state = 'NEW' AND card.attempt < excluded.attempt
        """,
        rider,
        number,
        attempt,
        deskSecret,
        adminPin,
        Secrets.pin(PIN_DIGITS),
        HolderCode.generate().text())) {
      throw new PilotException("Another desk is making a card for " + rider + ".");
    }
    return find(rider).orElseThrow();
  }

  /** Enters a card that was made after the books' backup, in place of any that they have. */
  public Holding adopt(String rider, int number, int attempt, String deskSecret, String adminPin) {
    database.inOneStep(
        h -> {
          h.execute("DELETE FROM card WHERE rider = ? AND state = 'NEW'", rider);
          active(rider).ifPresent(this::writeOff);
          h.execute(
              """
              INSERT INTO card (rider, number, state, attempt, desk_secret, admin_pin, first_pin, first_holder_code)
              VALUES (?, ?, 'ACTIVE', ?, ?, ?, '', '')
              """,
              rider,
              number,
              attempt,
              deskSecret,
              adminPin);
        });
    return find(rider).orElseThrow();
  }

  public void activate(Holding card) {
    database.change(
        "UPDATE card SET state = 'ACTIVE' WHERE rider = ? AND state = 'NEW' AND admin_pin = ?",
        card.rider(),
        card.adminPin());
  }

  public void keepDeskSecret(Holding card, String secret) {
    database.change(
        "UPDATE card SET desk_secret = ?" + ONE_CARD, secret, card.rider(), card.number());
  }

  public void keepNote(Holding card, String note) {
    database.change("UPDATE card SET note = ?" + ONE_CARD, note, card.rider(), card.number());
  }

  public void keepPass(Holding card, Optional<CardPass> pass) {
    database.change(
        "UPDATE card SET pass = ?" + ONE_CARD,
        pass.map(CardPass::text).orElse(""),
        card.rider(),
        card.number());
  }

  /** Keeps the letter true after a new PIN, unless it has been erased. */
  public void replaceFirstPin(Holding card, String pin) {
    database.change(
        "UPDATE card SET first_pin = ?" + ONE_CARD + " AND first_holder_code <> ''",
        pin,
        card.rider(),
        card.number());
  }

  /** Frees the rider for a new card. Gates are not told, but a later report still blocks it. */
  public void writeOff(Holding card) {
    database.change(
        "UPDATE card SET state = 'LOST', first_pin = '', first_holder_code = ''" + ONE_CARD,
        card.rider(),
        card.number());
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
}
