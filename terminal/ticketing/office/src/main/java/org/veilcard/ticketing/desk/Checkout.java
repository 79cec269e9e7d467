package org.veilcard.ticketing.desk;

import java.io.IOException;
import java.util.List;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.office.Correction;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.Payment;
import org.veilcard.ticketing.office.Quote;
import org.veilcard.ticketing.office.Sale;

/** Moves money during a visit: sells, and takes sales back. */
final class Checkout {
  private final Office office;
  private final DeskVisit visit;
  private final String clerk;

  Checkout(Office office, DeskVisit visit, String clerk) {
    this.office = office;
    this.visit = visit;
    this.clerk = clerk;
  }

  /** Sells and delivers. A card without room for all of it is charged nothing. */
  Receipt sell(Order order) throws IOException {
    if (visit.at.note().has(order.reference())) {
      return enterAgain(order);
    }
    // The card may just have told the books of a pass, which changes the terms.
    Quote quote = agreed(order, new Till(office));
    // The card counts only its latest batch, so what is due must be delivered first.
    visit.rides.clearOut();
    if (!visit.rides.deliver()) {
      throw new PilotException(
          "The card is too full for what it is still owed, so nothing was sold.");
    }
    Sale sale = open(order, quote);
    deliverOrVoid(sale, "Nothing is charged.");
    return Receipt.of(
            "Sold %s for %s, %s.".formatted(sale.description(), sale.paid(), quote.validity()))
        .and(Receipt.warnings(order.seen().isEmpty() ? Till.cautions(quote) : List.of()))
        .and(crowdWarning(sale));
  }

  private Quote agreed(Order order, Till till) {
    Quote quote = till.quote(order);
    Till.requireAgreed(order, quote);
    if (quote.product().isPass()) {
      visit.pass.requireScheme();
      visit.pass.requireOverOrKept(quote);
    }
    return quote;
  }

  private Sale open(Order order, Quote quote) {
    return office
        .sales()
        .open(order.reference(), quote, visit.at.holding.number(), clerk, order.payment());
  }

  private Receipt crowdWarning(Sale sale) {
    return Receipt.warnings(new Till(office).warning(sale).stream().toList());
  }

  /** The card has had this order, and the books have lost it: only they need it again. */
  private Receipt enterAgain(Order order) throws IOException {
    Quote quote = new Till(office, Sale::wasFound).quote(order);
    String waiting = NoteEntries.waiting(quote.product().area(), quote.firstDay(), quote.expiry());
    if (quote.product().isPass() && !visit.at.note().has(waiting)) {
      quote = quote.endingBy(visit.pass.expiry().orElse(office.today().minusDays(1)));
    }
    Sale sale = open(order, quote);
    office.sales().markDelivered(sale);
    office.sales().explainFound(sale);
    visit.deliver();
    return Receipt.of(
        "The card already had %s. The sale is back in the books, for %s."
            .formatted(sale.description(), sale.paid()));
  }

  private void deliverOrVoid(Sale sale, String consequence) throws IOException {
    visit.deliver();
    if (sale.isPass() ? office.sales().get(sale.reference()).delivered() : !visit.rides.areDue()) {
      return;
    }
    Appraisal whole = Appraisal.whole(sale);
    Runnable book =
        () -> book(office, whole, "No room on the card", clerk, Payment.valueOf(sale.payment()));
    if (sale.isPass()) {
      book.run();
      visit.pass.deliver();
    } else {
      visit.rides.takeBack(sale, sale.rides(), book);
      visit.rides.deliver();
    }
    throw new PilotException(
        "The card has no room for %s, so that sale is void. %s"
            .formatted(sale.description(), consequence));
  }

  /** What a sale is worth, with its rides counted on the card. */
  Appraisal appraise(Sale sale, Correction.Kind kind) throws IOException {
    visit.deliver();
    Appraisal appraisal =
        sale.isPass()
            ? Appraisal.ofPass(sale, kind, office.today())
            : new Appraisal(sale, kind, visit.rides.unused(sale));
    return appraisal.checked(office.today());
  }

  /** Voids or refunds. The books change only once the ticket has left the card. */
  Receipt takeBack(Appraisal seen, String reason, Payment payment) throws IOException {
    Appraisal worth = confirmed(seen);
    takeOff(worth, () -> book(office, worth, reason, clerk, payment), () -> {});
    return giveBack(worth, payment);
  }

  /** Refunds a sale and makes another, in one step of the books. */
  Receipt exchange(Appraisal seen, Order order) throws IOException {
    Appraisal worth = confirmed(seen);
    Quote quote =
        agreed(order, new Till(office, sale -> sale.reference().equals(seen.sale().reference())));
    String balance = worth.balanceAfter(quote.price());
    takeOff(
        worth,
        () -> book(office, worth, "For " + quote.product().name(), clerk, order.payment()),
        () -> open(order, quote));
    Sale sale = office.sales().get(order.reference());
    try {
      visit.noteCorrection(worth.sale());
      deliverOrVoid(sale, "Give back " + worth.amount() + " for the old ticket.");
    } catch (IOException e) {
      throw new IOException("The exchange is in the books. " + balance + " " + e.getMessage(), e);
    }
    return Receipt.of(
            "Exchanged %s (%s) for %s (%s). %s"
                .formatted(
                    worth.sale().description(),
                    worth.amount(),
                    sale.description(),
                    sale.paid(),
                    balance))
        .and(crowdWarning(sale));
  }

  private Appraisal confirmed(Appraisal seen) throws IOException {
    Appraisal now = appraise(office.sales().get(seen.sale().reference()), seen.kind());
    requireSame(seen, now);
    return now;
  }

  static void requireSame(Appraisal seen, Appraisal now) {
    if (now.unused() != seen.unused()) {
      throw new PilotException(
          "Nothing was changed, because %s are now unused, worth %s. Start again."
              .formatted(now.share(), now.amount()));
    }
  }

  /** Takes a ticket off the card, and then runs both changes to the books as one. */
  private void takeOff(Appraisal worth, Runnable correction, Runnable replacement)
      throws IOException {
    Sale sale = worth.sale();
    Runnable book =
        () ->
            office.inOneStep(
                () -> {
                  correction.run();
                  replacement.run();
                });
    if (!sale.isPass()) {
      visit.rides.takeBack(sale, worth.unused(), book);
      return;
    }
    // A pass that still waits in the books has never been on the card.
    if (visit.pass.expiry().filter(last -> !last.isBefore(sale.expiry())).isPresent()) {
      visit.pass.remove();
      visit.at.tell("Took the pass off the card.");
    }
    book.run();
  }

  static void book(Office office, Appraisal worth, String reason, String clerk, Payment payment) {
    office
        .sales()
        .correct(
            new Correction(
                worth.sale().reference(),
                worth.kind(),
                worth.unused(),
                worth.amount().minorUnits(),
                reason,
                office.today(),
                clerk,
                payment));
  }

  static Receipt giveBack(Appraisal worth, Payment payment) {
    return Receipt.of(
        "%s of %s, for %s. Give back %s (%s)."
            .formatted(
                worth.kind().label(),
                worth.sale().description(),
                worth.share(),
                worth.amount(),
                payment.label()));
  }
}
