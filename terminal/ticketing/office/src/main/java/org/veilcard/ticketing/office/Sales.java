package org.veilcard.ticketing.office;

import java.time.Clock;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.database.Database;
import org.veilcard.ticketing.fares.Area;
import org.veilcard.ticketing.fares.Money;
import org.veilcard.ticketing.fares.PassTerms;

/** The books: sales and their corrections. No amount in them is ever changed or deleted. */
public final class Sales {
  private static final String SELECT =
      """
      SELECT *, EXISTS (SELECT 1 FROM correction WHERE correction.sale = sale.reference) AS corrected
      FROM sale WHERE product <> '(reissued pass)' AND
      """;

  private static final String INSERT =
      """
      INSERT INTO sale (reference, rider, line, product, name, quantity, rides, zones, season,
        first_day, expiry, dated, price, currency, day, card, clerk, payment, shift, delivered)
      VALUES (?, ?, (SELECT COALESCE(MAX(line), 0) + 1 FROM sale WHERE rider = ?),
        ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
      """;

  private final Database database;
  private final Clock clock;

  Sales(Database database, Clock clock) {
    this.database = database;
    this.clock = clock;
  }

  /** Records a sale for the rider's card with this number, in the clerk's shift. */
  public Sale open(String reference, Quote quote, int card, String clerk, Payment payment) {
    database.inOneStep(
        h -> {
          h.execute(
              INSERT,
              reference,
              quote.rider(),
              quote.rider(),
              quote.product().id(),
              quote.product().name(),
              quote.quantity(),
              quote.rides(),
              quote.product().area().toString(),
              quote.season(),
              quote.firstDay().toString(),
              quote.expiry().toString(),
              quote.dated(),
              quote.price().minorUnits(),
              quote.price().currency(),
              LocalDate.now(clock).toString(),
              card,
              clerk,
              payment.name(),
              new Shifts(database, clock).join(clerk),
              false);
          trail(clerk, "Sale", get(reference), quote.price());
        });
    return get(reference);
  }

  /** Takes a card's word for a pass that the books lack. It moves no money. */
  public void adopt(String rider, int card, int season, PassTerms pass) {
    LocalDate today = LocalDate.now(clock);
    database.change(
        INSERT,
        Secrets.random(16),
        rider,
        rider,
        Sale.FOUND,
        "Pass found on the card",
        1,
        0,
        pass.label(),
        season,
        pass.firstDay().orElse(today.isAfter(pass.expiry()) ? pass.expiry() : today).toString(),
        pass.expiry().toString(),
        pass.firstDay().isPresent(),
        0,
        "",
        today.toString(),
        card,
        "",
        "",
        "",
        true);
  }

  /** Drops an adopted pass once the sale that it came from is back in the books. */
  public void explainFound(Sale sale) {
    database.change(
        "DELETE FROM sale WHERE rider = ? AND product = ? AND expiry = ?",
        sale.rider(),
        Sale.FOUND,
        sale.expiry().toString());
  }

  /** Notes that the rider's present card has it, which may not be the one that it was sold for. */
  public void markDelivered(Sale sale) {
    int card = new Cards(database).number(sale.rider());
    database.change(
        "UPDATE sale SET delivered = TRUE, card = ? WHERE reference = ?", card, sale.reference());
  }

  /** Notes that what was left on one of the rider's cards goes onto the next. */
  public void moveToNextCard(String rider, int card) {
    database.change("UPDATE sale SET card = card + 1 WHERE rider = ? AND card = ?", rider, card);
  }

  /** Records a correction, after which nothing more of its sale is delivered. */
  public void correct(Correction correction) {
    Sale sale = get(correction.sale());
    database.inOneStep(
        h -> {
          if (!database.change(
              "INSERT INTO correction VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
              sale.reference(),
              correction.kind().name(),
              correction.unused(),
              correction.amount(),
              correction.reason(),
              correction.day().toString(),
              correction.clerk(),
              correction.payment().name(),
              new Shifts(database, clock).join(correction.clerk()))) {
            throw new PilotException("This sale has already been corrected.");
          }
          markDelivered(sale);
          Money amount = new Money(correction.amount(), sale.currency());
          trail(correction.clerk(), correction.kind().label(), sale, amount);
        });
  }

  private void trail(String clerk, String action, Sale sale, Money amount) {
    new Trail(database, clock)
        .record(clerk, action, sale.rider(), sale.description() + ", " + amount);
  }

  public Optional<Sale> find(String reference) {
    return database.find(Sale.class, SELECT + "reference = ?", reference);
  }

  public Sale get(String reference) {
    return find(reference).orElseThrow(() -> new PilotException("There is no such sale."));
  }

  /** Newest first. */
  public List<Sale> of(String rider) {
    return database.list(Sale.class, SELECT + "rider = ? ORDER BY line DESC", rider);
  }

  public Optional<Correction> correctionOf(Sale sale) {
    return database.find(
        Correction.class, "SELECT * FROM correction WHERE sale = ?", sale.reference());
  }

  /** How many riders besides this one belong to a crowd. A renewal takes a pass out of its own. */
  public int others(String rider, Crowd crowd) {
    return database
        .column(
            Integer.class,
            """
            WITH standing AS (SELECT * FROM sale WHERE expiry >= ?
              AND NOT EXISTS (SELECT 1 FROM correction WHERE correction.sale = sale.reference))
            SELECT COUNT(DISTINCT rider) FROM standing
            WHERE rider <> ? AND zones = ? AND season = ? AND expiry = ? AND (rides = 0) = ? AND dated = ?
            AND (rides > 0 OR rider NOT IN (SELECT rider FROM standing WHERE rides = 0 AND expiry > ?))
            """,
            crowd.expiry().toString(),
            rider,
            crowd.area().toString(),
            crowd.season(),
            crowd.expiry().toString(),
            crowd.isPass(),
            crowd.dated(),
            crowd.expiry().toString())
        .get(0);
  }

  /** The areas of passes, or of rides, that have been sold and had not expired on a day. */
  List<Area> areasSold(boolean passes, LocalDate day) {
    return database
        .column(
            String.class,
            "SELECT DISTINCT zones FROM sale WHERE (rides = 0) = ? AND expiry >= ? ORDER BY zones",
            passes,
            day.toString())
        .stream()
        .map(Area::parse)
        .toList();
  }
}
