package org.veilcard.ticketing.desk;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.veilcard.card.Card;
import org.veilcard.card.CardInfo;
import org.veilcard.card.DeskKeys;
import org.veilcard.card.HolderCode;
import org.veilcard.card.LossCode;
import org.veilcard.card.Transport;
import org.veilcard.card.WrongPinException;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.Rider;
import org.veilcard.ticketing.office.Riders;
import org.veilcard.ticketing.office.Riders.Holding;
import org.veilcard.ticketing.office.Sale;

/**
 * The desk. Each step is recorded before the card is touched, so after any interruption the same
 * call, or a top-up, finishes it.
 */
public final class Desk {
  /** Prepared showings for a pass: two weeks of commuting, with some to spare. */
  public static final int DEFAULT_SHOWINGS = 30;

  private final Office office;
  private final Riders riders;
  private final Till till;
  private final CardSupply cards;
  private final int showings;

  /** A desk that tops passes up to {@code showings} prepared showings. */
  public Desk(Office office, CardSupply cards, int showings) {
    this.office = office;
    this.cards = cards;
    this.showings = showings;
    riders = office.riders();
    till = new Till(office);
  }

  /** Makes a card for a rider who has none, and reissues a pass that is still valid. */
  public Receipt enrol(String rider, Consumer<String> progress) throws IOException {
    Optional<Holding> begun = riders.card(riders.get(rider).id());
    if (begun.filter(Holding::active).isPresent()) {
      throw new PilotException(rider + " already has a card. If it is lost, report that first.");
    }
    try (Transport transport = cards.present(rider, riders.cardNumber(rider), true)) {
      Card card = Card.connect(transport);
      Holding holding;
      if (card.info().state() == CardInfo.State.BLANK) {
        progress.accept("Personalising the card.");
        holding = riders.reserveCard(rider);
        card.personalise(
            holding.firstPin(),
            holding.adminPin(),
            keys(),
            HolderCode.parse(holding.firstHolderCode()));
      } else {
        holding =
            begun.orElseThrow(() -> new PilotException("This card is not blank. Use a new one."));
      }
      identify(card, holding);
      till.validPass(rider).filter(Sale::delivered).ifPresent(pass -> reissue(pass, holding));
      Receipt delivered = new DeskVisit(office, card, rider, progress).complete(showings);
      riders.activate(holding);
      return letter("The card is ready.", holding).and(delivered);
    }
  }

  /** Sells or renews, and tops up. Nothing is recorded until the right card is on the reader. */
  public Receipt sell(Order order, Consumer<String> progress) throws IOException {
    Optional<Sale> earlier = office.sales().find(order.reference());
    if (earlier.isPresent()
        && !(earlier.get().rider().equals(order.rider())
            && earlier.get().product().equals(order.product()))) {
      throw new PilotException("This form has already sold something else. Load the page again.");
    }
    Sale sale =
        earlier.orElseGet(() -> till.quote(order, office.tariff().product(order.product())));
    Receipt receipt =
        withCard(
            order.rider(),
            (card, holding) -> {
              DeskVisit visit = new DeskVisit(office, card, order.rider(), progress);
              // The card counts only its latest batch, so an older sale must be finished first.
              if (earlier.isEmpty() && !visit.deliver()) {
                throw new PilotException(
                    "The card is too full for its last sale, so nothing more was sold.");
              }
              office.sales().open(sale);
              return visit.complete(showings);
            });
    String news = earlier.isPresent() ? "This sale was already made, for " : "Sold for ";
    return new Receipt(
            List.of(news + sale.paid() + "."), till.warning(sale).stream().toList(), List.of())
        .and(receipt);
  }

  /** Finishes sales, brings keys up to date, clears out what has expired, and prepares showings. */
  public Receipt topUp(String rider, Consumer<String> progress) throws IOException {
    return withCard(
        rider,
        (card, holding) -> {
          int season = office.pilot().settings().newestSeason().number();
          till.validPass(rider)
              .filter(pass -> pass.season() < season)
              .ifPresent(pass -> reissue(pass, holding));
          return new DeskVisit(office, card, rider, progress).complete(showings);
        });
  }

  /** Reads the hash of the loss code that the rider has set, so that a report can be checked. */
  public Receipt registerLossCode(String rider, String pin) throws IOException {
    return withCard(
        rider,
        (card, holding) -> {
          if (!card.status().value().lossCodeSet()) {
            throw new PilotException(
                "The card has no loss code. The rider sets one with: veilcard pilot claim");
          }
          card.verifyPin(pin);
          riders.keepLossHash(holding, card.lossCodeHash().value());
          return Receipt.of("The card can now be blocked if it is lost.");
        });
  }

  public Receipt resetPin(String rider) throws IOException {
    return withCard(
        rider,
        (card, holding) -> {
          String pin = Secrets.pin(Riders.PIN_DIGITS);
          card.unblock(holding.adminPin(), pin);
          riders.replaceFirstPin(holding, pin);
          return Receipt.of(
              "The card has a new PIN, and its log is erased.",
              new Receipt.Secret(Receipt.PIN, pin));
        });
  }

  /** The letter once more, for whoever brings the card, until its loss code is registered. */
  public Receipt repeatLetter(String rider) throws IOException {
    if (holding(rider).blockable()) {
      throw new PilotException("The letter was erased when the loss code was registered.");
    }
    return withCard(rider, (card, holding) -> letter("This is the rider's card.", holding));
  }

  private static Receipt letter(String news, Holding card) {
    return Receipt.of(
        news + " Give the rider this letter.",
        new Receipt.Secret(Receipt.PIN, card.firstPin()),
        new Receipt.Secret(Receipt.HOLDER_CODE, card.firstHolderCode()));
  }

  /** Blocks the card with this loss code, and returns its rider. */
  public Rider reportLoss(String code) {
    return riders.reportLoss(LossCode.parse(code));
  }

  /** The rider's card, for the caller to close. */
  public Transport cardOf(String rider) throws IOException {
    return cards.present(rider, holding(rider).number(), false);
  }

  private interface Task {
    Receipt run(Card card, Holding holding) throws IOException;
  }

  private Receipt withCard(String rider, Task task) throws IOException {
    Holding holding = holding(rider);
    try (Transport transport = cards.present(rider, holding.number(), false)) {
      Card card = Card.connect(transport);
      identify(card, holding);
      return task.run(card, holding);
    }
  }

  private Holding holding(String rider) {
    return riders
        .card(rider)
        .filter(Holding::active)
        .orElseThrow(() -> new PilotException(rider + " has no card. Make one first."));
  }

  /** A card has no identifier. That it takes this admin PIN shows whose it is. */
  private void identify(Card card, Holding holding) throws IOException {
    DeskKeys keys = keys();
    card.openDesk(keys);
    try {
      card.verifyAdminPin(holding.adminPin());
    } catch (WrongPinException e) {
      throw new PilotException(
          "This is not the card of "
              + holding.rider()
              + ". After "
              + e.triesLeft()
              + " more such mistakes in a row, no desk can serve it.",
          e);
    }
    card.updateKeys(keys);
  }

  /** Records a free copy of a pass, for a new card or under new keys. */
  private void reissue(Sale pass, Holding card) {
    int season = office.pilot().settings().newestSeason().number();
    // The admin PIN tells apart two blanks that were tried for one card.
    String reference =
        Secrets.digest(
            "reissue %s %s %s %d".formatted(card.rider(), card.adminPin(), pass.expiry(), season));
    office
        .sales()
        .open(
            new Sale(
                reference,
                pass.rider(),
                Sale.REISSUE,
                0,
                pass.zones(),
                season,
                pass.expiry(),
                0,
                pass.currency(),
                office.today(),
                false));
  }

  private DeskKeys keys() {
    return DeskKeys.read(office.pilot().fleetKeys());
  }
}
