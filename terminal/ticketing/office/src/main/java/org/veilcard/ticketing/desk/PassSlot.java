package org.veilcard.ticketing.desk;

import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.veilcard.card.Batch;
import org.veilcard.card.StoredCredential;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Scheme;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.fares.Area;
import org.veilcard.ticketing.fares.PassTerms;
import org.veilcard.ticketing.fares.Season;
import org.veilcard.ticketing.office.CardPass;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.OtherClocks;
import org.veilcard.ticketing.office.Quote;
import org.veilcard.ticketing.office.Sale;

/**
 * Keeps the pass on a card in line with the books, and never shortens one on a single clock's word.
 */
final class PassSlot {
  private final CardAtDesk visit;
  private final Office office;
  private Optional<CardPass> held = Optional.empty();

  PassSlot(CardAtDesk visit) {
    this.visit = visit;
    office = visit.office;
  }

  /**
   * Finds out which pass the card has, and enters it in the books if they lack it.
   *
   * @param booksAreCurrent whether the card has had no delivery that the books have missed
   */
  void learn(boolean booksAreCurrent) throws IOException {
    List<Season> seasons = seasonsOnCard();
    if (seasons.isEmpty()) {
      return;
    }
    Season season = seasons.get(seasons.size() - 1);
    held =
        visit
            .holding
            .cardPass()
            .filter(pass -> booksAreCurrent && pass.season() == season.number());
    if (held.isPresent()) {
      return;
    }
    PassTerms terms = PassTerms.of(visit.card.show(request(season)).disclosure());
    // Whoever stole the keys of a season that was cut short can make any pass.
    if (!visit.hasInBooks(terms.label(), terms.expiry()) && !season.wasCutShort()) {
      office.sales().adopt(visit.rider(), visit.holding.number(), season.number(), terms);
      visit.warn(
          "The books lacked this card's pass, which runs until "
              + terms.expiry()
              + ". It is now entered, without a price.");
    }
    keep(Optional.of(new CardPass(season.number(), terms)));
  }

  Optional<LocalDate> expiry() {
    return held.map(pass -> pass.terms().expiry());
  }

  /** Refuses a card whose chip cannot carry the newest season's passes. */
  void requireScheme() {
    lackingScheme()
        .ifPresent(
            cause -> {
              throw new PilotException(cause);
            });
  }

  private Optional<String> lackingScheme() {
    Scheme scheme = office.seasons().passScheme();
    return visit.card.info().schemes().contains(scheme)
        ? Optional.empty()
        : Optional.of(
            "This card cannot carry the season's passes, which are "
                + scheme
                + ". Move its tickets to another card.");
  }

  /** Puts the pass that is due on the card, under the newest keys, and tells whether it fitted. */
  boolean deliver() throws IOException {
    List<Sale> sales = office.sales().of(visit.rider());
    PassPlan plan = new PassPlan(sales);
    Optional<PassPlan.Run> run = plan.runFrom(reachedDay(plan));
    if (run.isEmpty()) {
      removeIfOver();
    } else if (isBehindTheGates(run.get())) {
      return true;
    } else if (!run.get().expiry().isBefore(office.today()) && !put(run.get())) {
      return false;
    }
    if (run.isPresent()) {
      noteAsWaiting(run.get().expiry().plusDays(1));
    }
    for (Sale sale : sales) {
      if (sale.isPass() && !sale.delivered()) {
        visit.noteDelivery(sale.reference());
        office.sales().markDelivered(sale);
      }
    }
    return true;
  }

  /** Notes on the card the passes from this day on, which it lacks, in case the books lose them. */
  void noteAsWaiting(LocalDate from) throws IOException {
    for (Sale sale : new PassPlan(office.sales().of(visit.rider())).from(from)) {
      String entry = NoteEntries.waiting(sale);
      visit.writeNote(visit.note().without(NoteEntries.correctionOf(entry)).with(entry));
    }
  }

  /**
   * Refuses a sale that would push out a pass which is over only by this desk's clock. One for the
   * same zones that is valid at once takes nothing away.
   */
  void requireOverOrKept(Quote next) {
    if (!next.dated()
        && held.filter(old -> old.terms().label().equals(next.product().area().label()))
            .isPresent()) {
      return;
    }
    OtherClocks clocks = office.otherClocks();
    Optional<LocalDate> disputed =
        expiry()
            .filter(last -> last.isBefore(office.today()) && !last.isBefore(clocks.agreedDay()));
    if (disputed.isPresent() && clocks.doubt().isPresent()) {
      throw new PilotException(
          "%s Nothing was sold, because the card's pass runs until %s. If the clock is right, confirm the date on the desk's first page, or let the gates call in."
              .formatted(clocks.doubt().get(), disputed.get()));
    }
  }

  /**
   * The day before which passes are over. With a pass on the card, this clock needs a witness: the
   * gates, a person, or the sale of another pass for that day.
   */
  private LocalDate reachedDay(PassPlan plan) {
    LocalDate today = office.today();
    LocalDate agreed = office.otherClocks().agreedDay();
    LocalDate witnessed = plan.lastSold().isAfter(agreed) ? plan.lastSold() : agreed;
    // Passes that ended before the card's own began are over, whatever any clock says.
    LocalDate reached =
        held.flatMap(
                pass ->
                    plan.from(witnessed).stream()
                        .filter(sale -> sale.expiry().equals(pass.terms().expiry()))
                        .findFirst())
            .map(Sale::firstDay)
            .filter(witnessed::isBefore)
            .orElse(witnessed);
    return held.isEmpty() || reached.isAfter(today) ? today : reached;
  }

  /** A clock that is behind would put back a pass that is over, in place of the present one. */
  private boolean isBehindTheGates(PassPlan.Run run) {
    return office.otherClocks().gatesDay().filter(run.expiry()::isBefore).isPresent()
        && held.filter(pass -> pass.terms().expiry().isAfter(run.expiry())).isPresent();
  }

  private boolean put(PassPlan.Run run) throws IOException {
    Season season = office.seasons().newest();
    CardPass wanted = new CardPass(season.number(), run.terms(office.today()));
    if (!held.equals(Optional.of(wanted))) {
      if (lackingScheme().isPresent()) {
        visit.warn(lackingScheme().orElseThrow());
        return true;
      }
      if (!issue(season, wanted) && !issueInPlaceOfHeld(season, wanted)) {
        return false;
      }
      keep(Optional.of(wanted));
      visit.tell("Added " + describe(wanted.terms()) + ".");
    }
    for (Season older : seasonsOnCard()) {
      if (older.number() < season.number()) {
        remove(older);
      }
    }
    return true;
  }

  /** Issues beside the pass that the card has, which goes only when the new one is whole. */
  private boolean issue(Season season, CardPass pass) throws IOException {
    // Until the issuance is known to have ended, the next visit must ask the card.
    office.cards().keepPass(visit.holding, Optional.empty());
    return visit.issue(
        office.seasons().passIssuer(season), pass.terms().values(), Batch.of(1), step -> {});
  }

  /** For a full card. The books can put back a pass under these keys, but not a valid older one. */
  private boolean issueInPlaceOfHeld(Season season, CardPass pass) throws IOException {
    boolean canGo =
        held.filter(
                old ->
                    old.season() == season.number()
                        || old.terms().expiry().isBefore(office.today()))
            .isPresent();
    if (!canGo) {
      return false;
    }
    remove();
    return issue(season, pass);
  }

  /** An expired pass would cost a showing at every tap before a ride got its turn. */
  private void removeIfOver() throws IOException {
    Optional<LocalDate> over = expiry().filter(office.otherClocks().agreedDay()::isAfter);
    if (over.isPresent()) {
      remove();
      visit.tell("Removed a pass that expired on " + over.get() + ".");
    }
  }

  /**
   * Takes the pass off the card. Whatever the books still owe comes back with the next delivery.
   */
  void remove() throws IOException {
    keep(Optional.empty());
    for (Season season : seasonsOnCard()) {
      remove(season);
    }
  }

  private void remove(Season season) throws IOException {
    visit.remove(credential(season).orElseThrow());
  }

  /** Says what the card holds, after preparing up to this many quick taps. */
  List<String> finish(int showings) throws IOException {
    if (held.isEmpty()) {
      return List.of();
    }
    LocalDate last = held.get().terms().expiry();
    new PassPlan(office.sales().of(visit.rider()))
        .runFrom(last.plusDays(1))
        .ifPresent(
            next ->
                visit.warn(
                    "%s from %s waits in the books, since a card holds one pass. It is added by a top-up after %s."
                        .formatted(next.first().name(), next.first().firstDay(), last)));
    String line = describe(held.get().terms());
    line = Character.toUpperCase(line.charAt(0)) + line.substring(1) + ".";
    if (showings > 0) {
      Season season = office.seasons().get(held.get().season());
      line +=
          " Quick taps ready for the pass: "
              + visit.prepare(credential(season).orElseThrow(), request(season), showings)
              + ".";
    }
    return List.of(line);
  }

  private void keep(Optional<CardPass> pass) {
    held = pass;
    office.cards().keepPass(visit.holding, pass);
  }

  private String describe(PassTerms terms) {
    Area area =
        office.sales().of(visit.rider()).stream()
            .map(Sale::area)
            .filter(sold -> sold.label().equals(terms.label()))
            .findFirst()
            .orElse(Area.parse(terms.label()));
    return "a pass for %s, valid %suntil %s"
        .formatted(
            area.summary(),
            terms.firstDay().map(day -> "from " + day + " ").orElse(""),
            terms.expiry());
  }

  /** Oldest first. There are two only if a move to new keys was interrupted. */
  private List<Season> seasonsOnCard() throws IOException {
    List<Season> seasons = new ArrayList<>();
    for (Season season : visit.seasons) {
      if (credential(season).isPresent()) {
        seasons.add(season);
      }
    }
    return seasons;
  }

  private Optional<StoredCredential> credential(Season season) throws IOException {
    return visit.credential(office.seasons().passIssuer(season));
  }

  private Request request(Season season) {
    return Season.passRequest(office.seasons().passIssuer(season).publicHalf());
  }
}
