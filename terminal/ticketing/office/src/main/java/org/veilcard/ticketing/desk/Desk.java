package org.veilcard.ticketing.desk;

import java.io.IOException;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.veilcard.card.Card;
import org.veilcard.card.CardInfo;
import org.veilcard.card.LossCode;
import org.veilcard.card.Transport;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.office.Cards;
import org.veilcard.ticketing.office.Correction;
import org.veilcard.ticketing.office.Holding;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.Payment;
import org.veilcard.ticketing.office.Rider;
import org.veilcard.ticketing.office.Sale;
import org.veilcard.ticketing.office.Trail;

/**
 * The desk. Whatever a rider is owed is in the books before the card is touched, so after any
 * interruption the same call, or a top-up, finishes it.
 */
public final class Desk {
  private final Office office;
  private final CardSupply cards;
  private final OptionalInt showings;
  private final String clerk;

  /**
   * A desk that is worked from the command line.
   *
   * @param showings the quick taps to prepare for a pass, if not as many as its card needs
   */
  public Desk(Office office, CardSupply cards, OptionalInt showings) {
    this(office, cards, showings, Trail.COMMAND_LINE);
  }

  private Desk(Office office, CardSupply cards, OptionalInt showings, String clerk) {
    this.office = office;
    this.cards = cards;
    this.showings = showings;
    this.clerk = clerk;
  }

  /** This desk, with a member of staff answering for what it does. */
  public Desk workedBy(String staff) {
    return new Desk(office, cards, showings, staff);
  }

  /** Makes a card for a rider who has none, with a valid pass and whatever rides they are owed. */
  public Receipt enrol(String rider, Consumer<String> progress) throws IOException {
    return enrol(office.riders().get(rider), progress);
  }

  /** The same for a rider who may be new. They are entered only once a card is there for them. */
  public Receipt enrol(Rider rider, Consumer<String> progress) throws IOException {
    office.riders().requireNotErased(rider.id());
    Optional<Holding> begun = office.cards().find(rider.id());
    if (begun.filter(Holding::active).isPresent()) {
      throw new PilotException(
          rider.id() + " already has a card. If it is lost, report that first.");
    }
    int number = office.cards().number(rider.id());
    try (Transport transport = cards.present(rider.id(), number, true)) {
      CardIdentity identity = new CardIdentity(office);
      Card card = Card.connect(transport);
      if (CardIdentity.isOutdated(card)) {
        throw new PilotException(
            "This card's application is too old for gates and desks. Reflash it first.");
      }
      Holding holding;
      if (card.info().state() == CardInfo.State.BLANK) {
        progress.accept("Personalising the card.");
        office.riders().save(rider);
        holding = identity.personalise(card, rider.id());
      } else if (card.info().state() == CardInfo.State.OPEN) {
        throw notBlank();
      } else if (begun.isPresent() && identity.isBegun(card, begun.get())) {
        holding = begun.get();
        card = Card.connect(transport);
      } else {
        boolean thorough = office.recovery().wasRestored();
        return resume(
            transport,
            identity.recover(transport, rider, number, thorough).orElseThrow(Desk::notBlank),
            progress);
      }
      identity.open(card, holding);
      DeskVisit visit = new DeskVisit(office, card, holding, progress);
      if (office.removedRides().areOwed(rider.id(), office.today())) {
        visit.at.noteDelivery(NoteEntries.INHERITED);
      }
      Receipt delivered = visit.complete(showings);
      office.cards().activate(holding);
      trail("Card made", holding);
      return letter("The card is ready.", holding).and(delivered);
    }
  }

  private static PilotException notBlank() {
    return new PilotException("This card is not blank. Use a new one.");
  }

  /** Takes up a card that replaced the one in the books after their backup was made. */
  public Receipt recover(String rider, Consumer<String> progress) throws IOException {
    int number = holding(rider).number() + 1;
    try (Transport transport = cards.present(rider, number, false)) {
      Holding holding =
          new CardIdentity(office)
              .recover(transport, office.riders().get(rider), number, true)
              .orElseThrow(() -> new PilotException("This is not a newer card of " + rider + "."));
      return resume(transport, holding, progress);
    }
  }

  private Receipt resume(Transport transport, Holding holding, Consumer<String> progress)
      throws IOException {
    trail("Card recovered", holding);
    Card card = Card.connect(transport);
    new CardIdentity(office).open(card, holding);
    return Receipt.of(
            "This card was made after the backup, and is in the books again. Register its loss code anew.")
        .and(new DeskVisit(office, card, holding, progress).complete(showings));
  }

  /** Sells or renews, and tops up. Nothing is recorded until the right card is on the reader. */
  public Receipt sell(Order order, Consumer<String> progress) throws IOException {
    Optional<Sale> earlier = office.sales().find(order.reference());
    if (earlier.isPresent()) {
      return alreadySold(order, earlier.get())
          .and(visit(order.rider(), progress, visit -> visit.complete(showings)));
    }
    if (order.seen().isPresent()) {
      // A clerk should not wait for a card to be refused. A list's order may be one that the card
      // has had.
      Till.requireAgreed(order, new Till(office).quote(order));
    }
    return visit(
        order.rider(), progress, visit -> checkout(visit).sell(order).and(visit.finish(showings)));
  }

  private static Receipt alreadySold(Order order, Sale sale) {
    if (!sale.rider().equals(order.rider()) || !sale.product().equals(order.product())) {
      throw new PilotException("This form has already sold something else. Load the page again.");
    }
    if (sale.corrected()) {
      throw new PilotException(
          "This sale was made and taken back. Load the page again to make a new one.");
    }
    return Receipt.of(
        "This sale of %s was already made, for %s. It is not charged again."
            .formatted(sale.description(), sale.paid()));
  }

  /**
   * Finishes sales, brings keys up to date, clears out what has expired, and prepares quick taps.
   */
  public Receipt topUp(String rider, Consumer<String> progress) throws IOException {
    return visit(
        rider,
        progress,
        visit -> {
          trail("Top-up", visit.at.holding);
          Receipt receipt = visit.complete(showings);
          return receipt.done().isEmpty()
              ? Receipt.of("There was no ticket to add or remove.").and(receipt)
              : receipt;
        });
  }

  /** What a sale is worth now. Rides are counted on the card; a pass needs none. */
  public Appraisal appraise(Sale sale, Correction.Kind kind, Consumer<String> progress)
      throws IOException {
    return sale.isPass()
        ? Appraisal.ofPass(sale, kind, office.today()).checked(office.today())
        : visit(sale.rider(), progress, visit -> checkout(visit).appraise(sale, kind));
  }

  /** Voids or refunds a sale, if it is still worth what was seen. */
  public Receipt takeBack(Appraisal seen, String reason, Payment payment, Consumer<String> progress)
      throws IOException {
    Sale sale = office.sales().get(seen.sale().reference());
    if (sale.isPass() && office.cards().active(sale.rider()).isEmpty()) {
      if (seen.kind() == Correction.Kind.VOID) {
        throw new PilotException(
            "A void takes the pass off its card, and the rider has none. A supervisor can refund it.");
      }
      Checkout.requireSame(seen, appraise(sale, seen.kind(), progress));
      Checkout.book(office, seen, reason, clerk, payment);
      return Checkout.giveBack(seen, payment)
          .and(
              Receipt.warning(
                  "The old card still has this pass, and works unless it was blocked."));
    }
    return visit(
        sale.rider(),
        progress,
        visit -> {
          Receipt money = checkout(visit).takeBack(seen, reason, payment);
          try {
            visit.noteCorrection(sale);
            return money.and(visit.complete(showings));
          } catch (IOException e) {
            // The books have the correction, so the clerk must hear of the money in any case.
            return money.and(
                Receipt.warning("The card left before it had its other tickets back. Top it up."));
          }
        });
  }

  /** Takes a sale back towards another. */
  public Receipt exchange(Appraisal seen, Order order, Consumer<String> progress)
      throws IOException {
    if (office.sales().find(order.reference()).isPresent()) {
      return sell(order, progress);
    }
    return visit(
        order.rider(),
        progress,
        visit -> checkout(visit).exchange(seen, order).and(visit.finish(showings)));
  }

  /**
   * Takes every ticket off a card that is to be reflashed or replaced, and writes it off. The
   * rider's next card gets the pass, and the rides that were left.
   */
  public Receipt empty(String rider, Consumer<String> progress) throws IOException {
    Holding holding = holding(rider);
    try (Transport transport = cards.present(rider, holding.number(), false)) {
      Card card = Card.connect(transport);
      if (CardIdentity.isOutdated(card)) {
        new CardIdentity(office).openOutdated(card, holding);
      } else {
        new CardIdentity(office).open(card, holding);
      }
      Receipt emptied = DeskVisit.empty(office, card, holding, progress);
      office.inOneStep(
          () -> {
            office.sales().moveToNextCard(rider, holding.number());
            office.cards().writeOff(holding);
            trail("Card emptied", holding);
          });
      return emptied;
    }
  }

  /** Frees the rider for a new card, if the one with this number is still theirs. */
  public void writeOff(String rider, int number) {
    Holding holding =
        office
            .cards()
            .active(rider)
            .filter(card -> card.number() == number)
            .orElseThrow(
                () ->
                    new PilotException(
                        "That card is no longer the rider's, so nothing was written off. Load the page again."));
    office.cards().writeOff(holding);
    trail("Card written off", holding);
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
          office.cards().keepLossHash(holding, card.lossCodeHash().value());
          trail("Loss code registered", holding);
          return Receipt.of("The card can now be blocked if it is lost.");
        });
  }

  public Receipt resetPin(String rider) throws IOException {
    return withCard(
        rider,
        (card, holding) -> {
          String pin = Secrets.pin(Cards.PIN_DIGITS);
          trail("PIN reset", holding);
          card.unblock(holding.adminPin(), pin);
          office.cards().replaceFirstPin(holding, pin);
          return Receipt.of(
              "The card has a new PIN, and its log is erased.",
              new Receipt.Secret(Receipt.PIN, pin));
        });
  }

  /** The letter once more, for whoever brings the card, until its loss code is registered. */
  public Receipt repeatLetter(String rider) throws IOException {
    if (!holding(rider).hasLetter()) {
      throw new PilotException(
          "The letter is erased: it goes when the loss code is registered, and no backup has it.");
    }
    return withCard(
        rider,
        (card, holding) -> {
          trail("Letter shown", holding);
          return letter("This is the rider's card.", holding);
        });
  }

  private static Receipt letter(String news, Holding card) {
    if (!card.hasLetter()) {
      return Receipt.of(news + " Its letter was not in the backup.");
    }
    return Receipt.of(
        news + " Give the rider this letter.",
        new Receipt.Secret(Receipt.PIN, card.firstPin()),
        new Receipt.Secret(Receipt.HOLDER_CODE, card.firstHolderCode()));
  }

  /** Blocks the card with this loss code, and returns its rider. */
  public Rider reportLoss(String code) {
    Rider rider = office.riders().reportLoss(LossCode.parse(code));
    office.trail().record(clerk, "Card blocked", rider.id(), "");
    return rider;
  }

  /** The rider's card, for the caller to close. */
  public Transport cardOf(String rider) throws IOException {
    return cards.present(rider, holding(rider).number(), false);
  }

  private interface CardTask<T> {
    T run(Card card, Holding holding) throws IOException;
  }

  private interface VisitTask<T> {
    T run(DeskVisit visit) throws IOException;
  }

  private <T> T withCard(String rider, CardTask<T> task) throws IOException {
    try (Transport transport = cardOf(rider)) {
      // The wait for the card may have been long, so the books are read after it.
      Holding holding = holding(rider);
      Card card = Card.connect(transport);
      new CardIdentity(office).open(card, holding);
      return task.run(card, holding);
    }
  }

  private <T> T visit(String rider, Consumer<String> progress, VisitTask<T> task)
      throws IOException {
    return withCard(
        rider, (card, holding) -> task.run(new DeskVisit(office, card, holding, progress)));
  }

  private Checkout checkout(DeskVisit visit) {
    return new Checkout(office, visit, clerk);
  }

  private Holding holding(String rider) {
    return office
        .cards()
        .active(rider)
        .orElseThrow(() -> new PilotException(rider + " has no card. Make one first."));
  }

  private void trail(String action, Holding card) {
    office.trail().record(clerk, action, card.rider(), "card " + card.number());
  }
}
