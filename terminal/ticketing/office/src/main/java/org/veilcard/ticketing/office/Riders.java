package org.veilcard.ticketing.office;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.veilcard.card.LossCode;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.database.Database;

/** Riders, and the codes of cards that were lost. */
public final class Riders {
  /** Accents, and every mark that keyboards and word processors put for an apostrophe. */
  private static final Pattern IGNORED = Pattern.compile("[\\p{M}'`´‘’‛′＇ʹʻʼʽ]");

  private final Database database;

  Riders(Database database) {
    this.database = database;
  }

  /** Adds a rider or updates the details. */
  public void save(Rider rider) {
    requireNotErased(rider.id());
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

  /**
   * A card's secrets follow from its rider's number, so an erased rider's is never given out again.
   */
  public void requireNotErased(String id) {
    Revocations revocations = new Revocations(database);
    if (revocations.has(revocations.ofRider(id))) {
      throw new PilotException(
          "The number " + id + " was that of a rider who has been erased. Use another.");
    }
  }

  public Optional<Rider> find(String id) {
    return database.find(
        Rider.class, "SELECT * FROM rider WHERE id = ?", Names.identifier("a rider", id));
  }

  public Rider get(String id) {
    return find(id).orElseThrow(() -> new PilotException("There is no rider \"" + id + "\"."));
  }

  /**
   * The riders whose identifier and name contain every word of {@code text}, in any order, the
   * shortest identifiers first. It matches here and not in SQL, as the two databases differ about
   * case and accents.
   */
  public List<Rider> search(String text) {
    List<String> words = List.of(folded(text).split("[\\s,]+", -1));
    String query = "SELECT * FROM rider WHERE id <> ? ORDER BY LENGTH(id), id";
    return database.list(Rider.class, query, RiderData.ERASED).stream()
        .filter(rider -> words.stream().allMatch(folded(rider.id() + " " + rider.name())::contains))
        .toList();
  }

  private static String folded(String text) {
    // Decomposing would turn an acute accent that stands alone into a space.
    String decomposed = Normalizer.normalize(text.replace("´", ""), Normalizer.Form.NFKD);
    return IGNORED.matcher(decomposed).replaceAll("").toLowerCase(Locale.ROOT);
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
    block(code);
    return get(rider);
  }

  void block(LossCode code) {
    database.inOneStep(
        h -> {
          h.execute("UPDATE card SET state = 'LOST' WHERE loss_hash = ?", code.hash());
          h.execute("INSERT INTO lost_code VALUES (?) ON CONFLICT DO NOTHING", code.text());
        });
  }

  public List<String> lostCodes() {
    return database.column(String.class, "SELECT code FROM lost_code ORDER BY code");
  }
}
