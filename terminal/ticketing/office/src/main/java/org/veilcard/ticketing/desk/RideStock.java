package org.veilcard.ticketing.desk;

import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.veilcard.card.Batch;
import org.veilcard.card.StoredCredential;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.SaleUsedUpException;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.fares.Area;
import org.veilcard.ticketing.fares.Product;
import org.veilcard.ticketing.fares.Season;
import org.veilcard.ticketing.fares.Ticket;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.RemovedRides;
import org.veilcard.ticketing.office.Sale;

/** Keeps the rides on a card in line with the books. None leaves it without being counted. */
final class RideStock {
  /** Rides that look alike at a gate, and so share one credential on the card. */
  record Kind(Season season, Area area) {}

  /** Rides that the card is to get, from a sale or given back. */
  private record Due(String reference, int season, Area area, int rides, Runnable markDone) {
    /** The card counts its latest batch of each kind, so an interrupted one can be finished. */
    Batch batch() {
      return new Batch(Secrets.shortDigest(reference), rides);
    }

    boolean isOf(Kind kind) {
      return season == kind.season().number() && area.equals(kind.area());
    }
  }

  private final CardAtDesk visit;
  private final Office office;
  private final List<String> cancelled = new ArrayList<>();
  private final Map<Kind, Issuer> issuers = new HashMap<>();

  RideStock(CardAtDesk visit) {
    this.visit = visit;
    office = visit.office;
  }

  /** Ends what an interrupted visit, or a restore, left open. It comes before all else. */
  void settle() throws IOException {
    for (RemovedRides.Lot lot : lots(RemovedRides.State.COUNTED)) {
      // Rides that are still on the card may have been used since they were counted.
      if (credential(kind(lot.season(), lot.area())).isPresent()) {
        office.removedRides().cancel(lot);
      } else {
        office.removedRides().owe(lot, lot.rides());
      }
    }
    due().stream()
        .filter(due -> visit.note().has(due.reference()))
        .forEach(due -> due.markDone().run());
  }

  /** Takes off the rides whose keys have ended, or have been cut short. */
  void clearOut() throws IOException {
    LocalDate agreed = office.otherClocks().agreedDay();
    for (Kind kind : kinds()) {
      Season season = kind.season();
      boolean over = season.ridesExpire().isBefore(agreed);
      if (over || season.wasCutShort()) {
        int rides = takeAll(kind);
        if (over && rides > 0) {
          visit.tell(
              "Removed %s that expired on %s."
                  .formatted(describe(rides, kind.area()), season.ridesExpire()));
        }
      }
    }
  }

  /** Takes every ride off the card, for its successor, and returns how many the rider is owed. */
  int takeAll() throws IOException {
    for (Kind kind : kinds()) {
      int rides = takeAll(kind);
      if (rides > 0 && !CardIdentity.isOutdated(visit.card)) {
        visit.noteDelivery(NoteEntries.emptied(kind, rides));
      }
    }
    return due().stream().mapToInt(Due::rides).sum();
  }

  /** Stolen keys, or an imitation of an outdated card, could make it claim more than was bought. */
  private int takeAll(Kind kind) throws IOException {
    int counted = count(kind);
    if (counted == 0 && credential(kind).isEmpty()) {
      return 0;
    }
    int rides = counted;
    if (kind.season().wasCutShort() || CardIdentity.isOutdated(visit.card)) {
      rides = Math.min(counted, sales(kind.area()).mapToInt(Sale::rides).sum());
    }
    if (rides < counted) {
      visit.warn(
          "The card had %s more than the books show as bought. They are not given back."
              .formatted(describe(counted - rides, kind.area())));
    }
    office.removedRides().owe(remove(kind, rides), rides);
    return rides;
  }

  private RemovedRides.Lot remove(Kind kind, int rides) throws IOException {
    RemovedRides.Lot lot =
        office
            .removedRides()
            .count(Secrets.random(16), visit.rider(), kind.season(), kind.area(), rides);
    Optional<StoredCredential> held = credential(kind);
    if (held.isPresent()) {
      visit.remove(held.get());
    }
    return lot;
  }

  /** Delivers what is due, and tells whether it all fitted. */
  boolean deliver() throws IOException {
    for (RemovedRides.Lot lot : owedAndValid()) {
      if (office.seasons().get(lot.season()).wasCutShort()) {
        office.removedRides().moveTo(lot, office.seasons().newest());
      }
    }
    for (Due due : due()) {
      if (!issue(due)) {
        return false;
      }
      visit.noteDelivery(due.reference());
      due.markDone().run();
      boolean bought = office.sales().find(due.reference()).isPresent();
      visit.tell((bought ? "Added " : "Put back ") + describe(due.rides(), due.area()) + ".");
    }
    return true;
  }

  private boolean issue(Due due) throws IOException {
    Kind kind = kind(due.season(), due.area());
    AtomicInteger lacking = new AtomicInteger();
    try {
      boolean fitted =
          visit.issue(
              issuer(kind),
              Season.RIDE_VALUES,
              due.batch(),
              step -> lacking.set(step.total() - step.done()));
      if (!fitted && lacking.get() > 0) {
        oweTheRest(kind, due.rides() - lacking.get());
      }
      return fitted;
    } catch (SaleUsedUpException e) {
      throw new PilotException(
          "The card has dropped too many rides while it got them, so it may be broken. Nothing is lost: choose \"Empty the card\", and the rider's next card gets all that was paid for.",
          e);
    }
  }

  /**
   * A full card cannot tell how much of a batch it has. So a batch that fills it ends there, and
   * all that is still due of its kind becomes a new one.
   */
  private void oweTheRest(Kind kind, int arrived) {
    int rest = due().stream().filter(due -> due.isOf(kind)).mapToInt(Due::rides).sum() - arrived;
    owe(Secrets.random(16), kind, rest);
    visit.tell("Added %s. Still to come: %d.".formatted(describe(arrived, kind.area()), rest));
  }

  /** Enters rides that are not on the card, and that the rider is to get. */
  void owe(String reference, Kind kind, int rides) {
    RemovedRides books = office.removedRides();
    office.inOneStep(
        () ->
            books.owe(
                books.count(reference, visit.rider(), kind.season(), kind.area(), rides), rides));
  }

  /** Whether the card lacks any rides that are due. */
  boolean areDue() {
    return !due().isEmpty();
  }

  /** How many of a sale's rides are unused. A rider is taken to use the oldest rides first. */
  int unused(Sale sale) throws IOException {
    if (sale.card() != 0 && sale.card() != visit.holding.number()) {
      return 0;
    }
    Kind kind = kindOf(sale);
    int later =
        sales(sale.area())
            .filter(
                other ->
                    other.line() > sale.line() && !other.corrected() && kindOf(other).equals(kind))
            .mapToInt(Sale::rides)
            .sum();
    return Math.max(0, Math.min(sale.rides(), count(kind) - later));
  }

  /**
   * Takes some of a sale's rides off the card. If that is interrupted, the rider is owed them all
   * and the books are as before.
   *
   * @param book records the correction, in the same step that forgets those rides
   */
  void takeBack(Sale sale, int rides, Runnable book) throws IOException {
    Kind kind = kindOf(sale);
    boolean neverBegun =
        due().stream().anyMatch(due -> due.reference().equals(sale.reference()))
            && arrived(kind, new Batch(Secrets.shortDigest(sale.reference()), sale.rides())) == 0;
    if (neverBegun) {
      book.run();
      return;
    }
    due().stream().filter(due -> due.isOf(kind)).map(Due::reference).forEach(cancelled::add);
    RemovedRides.Lot lot = remove(kind, count(kind));
    office.inOneStep(
        () -> {
          office.removedRides().owe(lot, lot.rides() - rides);
          book.run();
        });
    visit.tell("Took " + describe(lot.rides(), kind.area()) + " off the card.");
  }

  /** The deliveries that {@link #takeBack} has ended before they were complete. */
  List<String> cancelled() {
    return cancelled;
  }

  /** Says what the card holds, after preparing every ride if {@code prepare} is set. */
  List<String> finish(boolean prepare) throws IOException {
    List<String> lines = new ArrayList<>();
    for (Kind kind : kinds()) {
      Optional<StoredCredential> held = credential(kind).filter(rides -> rides.tokens() > 0);
      if (held.isPresent()) {
        int rides = held.get().tokens();
        if (prepare) {
          visit.prepare(held.get(), Season.rideRequest(issuer(kind).publicHalf()), rides);
        }
        lines.add(describe(rides, kind.area()) + ", valid until " + kind.season().lastDay() + ".");
      }
    }
    return lines;
  }

  /** The rides of a kind that the rider has: those on the card, and those still to come. */
  private int count(Kind kind) throws IOException {
    int rides = credential(kind).map(StoredCredential::tokens).orElse(0);
    for (Due due : due()) {
      if (due.isOf(kind)) {
        rides += due.rides() - arrived(kind, due.batch());
      }
    }
    return rides;
  }

  /** A card that is too full to answer has not begun the batch: see {@link #oweTheRest}. */
  private int arrived(Kind kind, Batch batch) throws IOException {
    AtomicInteger arrived = new AtomicInteger();
    if (credential(kind).isPresent()) {
      CardAtDesk.fits(
          () -> arrived.set(visit.card.delivered(issuer(kind).publicHalf(), batch).value()));
    }
    return arrived.get();
  }

  /** Rides that go back come first: no sale's delivery begins while any are owed. */
  private List<Due> due() {
    List<Due> due = new ArrayList<>();
    for (RemovedRides.Lot lot : owedAndValid()) {
      due.add(
          new Due(
              lot.reference(),
              lot.season(),
              lot.area(),
              lot.rides(),
              () -> office.removedRides().markReturned(lot)));
    }
    for (Sale sale : office.sales().of(visit.rider())) {
      if (!sale.isPass() && !sale.delivered()) {
        due.add(
            new Due(
                sale.reference(),
                sale.season(),
                sale.area(),
                sale.rides(),
                () -> office.sales().markDelivered(sale)));
      }
    }
    return due;
  }

  private List<RemovedRides.Lot> owedAndValid() {
    return lots(RemovedRides.State.OWED).stream()
        .filter(lot -> !lot.expiry().isBefore(office.today()))
        .toList();
  }

  private List<RemovedRides.Lot> lots(RemovedRides.State state) {
    return office.removedRides().of(visit.rider()).stream()
        .filter(lot -> lot.state() == state)
        .toList();
  }

  private Stream<Sale> sales(Area area) {
    return office.sales().of(visit.rider()).stream()
        .filter(sale -> !sale.isPass() && sale.area().equals(area));
  }

  /** Every kind that the card may hold. The tariff's are for sales that a restore has lost. */
  List<Kind> kinds() {
    List<Area> areas =
        Stream.concat(
                office.sales().of(visit.rider()).stream()
                    .filter(sale -> !sale.isPass())
                    .map(Sale::area),
                office.tariff().products().stream().filter(p -> !p.isPass()).map(Product::area))
            .distinct()
            .toList();
    return visit.seasons.stream()
        .flatMap(season -> areas.stream().map(area -> new Kind(season, area)))
        .toList();
  }

  /** The rides of a season that was cut short have moved on to the next one that was not. */
  private Kind kindOf(Sale sale) {
    Season sold = office.seasons().get(sale.season());
    return new Kind(
        visit.seasons.stream()
            .filter(season -> season.number() >= sold.number() && !season.wasCutShort())
            .findFirst()
            .orElse(sold),
        sale.area());
  }

  private Kind kind(int season, Area area) {
    return new Kind(office.seasons().get(season), area);
  }

  private Issuer issuer(Kind kind) {
    return issuers.computeIfAbsent(
        kind, key -> office.seasons().rideIssuer(key.season(), key.area()));
  }

  private Optional<StoredCredential> credential(Kind kind) throws IOException {
    return visit.credential(issuer(kind));
  }

  private static String describe(int rides, Area area) {
    return new Ticket.Rides(rides) + " for " + area.summary();
  }
}
