package org.veilcard.ticketing.simulation;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.veilcard.card.Card;
import org.veilcard.card.DeskKeys;
import org.veilcard.card.DeskSecret;
import org.veilcard.card.HolderCode;
import org.veilcard.card.LossCode;
import org.veilcard.card.StoredCredential;
import org.veilcard.credentials.Capability;
import org.veilcard.simulator.CardSpec;
import org.veilcard.simulator.Platform;
import org.veilcard.simulator.Profile;
import org.veilcard.simulator.SimulatedCard;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.desk.Claim;
import org.veilcard.ticketing.desk.Desk;
import org.veilcard.ticketing.desk.Order;
import org.veilcard.ticketing.desk.Receipt;
import org.veilcard.ticketing.desk.Till;
import org.veilcard.ticketing.fares.Product;
import org.veilcard.ticketing.fares.Ticket;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.Payment;
import org.veilcard.ticketing.office.Quote;
import org.veilcard.ticketing.simulation.ReaderField.Mishap;
import org.veilcard.ticketing.simulation.RunTally.Count;

/**
 * Takes riders to the real desk, where cards are sometimes pulled away, and keeps their accounts
 * and the till's.
 */
final class Shop implements AutoCloseable {
  private static final String CLERK = "simulation";

  /** A week of two trips a working day and a few more, for a rider who comes every week. */
  private static final int TRIPS_IN_STOCK = 12;

  /** What the holder of a pass keeps for other zones. */
  private static final int SPARE_RIDES = 2;

  private static final double TEARS = 0.15;
  private static final int STEPS_IN_A_SALE = 40;

  /** An order, and what the tariff says that it gives and costs. */
  record Purchase(Order order, Product product, LocalDate day, RiderCard card) {
    /** The rides, or the days of a pass that begins when it is bought. */
    int units() {
      return product.ticket() instanceof Ticket.Pass pass
          ? (int) ChronoUnit.DAYS.between(day, pass.period().end(day)) + 1
          : ((Ticket.Rides) product.ticket()).count() * order.quantity();
    }

    /** The units that a refund covers, if this is the rider's latest purchase. */
    int unused(RiderCard wallet, LocalDate today) {
      if (product.isPass()) {
        return Math.max(0, units() - 1 - (int) ChronoUnit.DAYS.between(day, today));
      }
      return wallet.equals(card) ? Math.min(units(), wallet.rides) : 0;
    }

    long price() {
      return product.price().minorUnits() * order.quantity();
    }
  }

  /** Something that is done at a desk. */
  interface Errand<T> {
    T run(Desk desk) throws IOException;
  }

  private final Office office;
  private final Random random;
  private final RunTally tally;
  private final Optional<Path> cardFolder;
  private final Conditions conditions;
  private final Desk desk;
  private final DeskMishaps mishaps;
  private final List<SimulatedCard> cards = new ArrayList<>();
  private final Map<String, Purchase> lastPurchases = new HashMap<>();
  private @Nullable ReaderField reader;

  /** What should be in the till, in minor units. */
  private long cash;

  /** Cards are kept as files if there is a folder for them. */
  Shop(
      Office office,
      Random random,
      RunTally tally,
      Optional<Path> cardFolder,
      Conditions conditions) {
    this.conditions = conditions;
    this.office = office;
    this.random = random;
    this.tally = tally;
    this.cardFolder = cardFolder;
    desk = deskOf(office);
    mishaps = new DeskMishaps(office, this, random, tally);
  }

  /** A desk of some office, with this shop's reader. */
  Desk deskOf(Office any) {
    // A pass that needs a desk for its quick taps gets a week's.
    OptionalInt showings = hasQuickPasses() ? OptionalInt.empty() : OptionalInt.of(TRIPS_IN_STOCK);
    return new Desk(any, (rider, number, isNew) -> requireNonNull(reader), showings)
        .workedBy(CLERK);
  }

  private boolean hasQuickPasses() {
    return office.seasons().passScheme().has(Capability.PASSES);
  }

  /** Enrols, lets the rider claim the card at home, and registers the loss code. */
  RiderCard newCard(String rider) throws IOException {
    CardSpec spec =
        CardSpec.of(Platform.JAVA_CARD)
            .withProfile(hasQuickPasses() ? Profile.PILOT : Profile.PILOT_IDEMIX);
    SimulatedCard card =
        cardFolder.isEmpty()
            ? SimulatedCard.blank(spec)
            : SimulatedCard.create(
                new SimulatedCardFolder(cardFolder.get()).file(rider, office.cards().number(rider)),
                spec);
    cards.add(card);
    // A desk gets its cards as "flash --blank" leaves them: installed and tested.
    Card.connect(card).selfTest();
    card.priceAs(conditions.chip(), conditions.link());
    Map<String, String> letter =
        timed(card, Mishap.NONE, at -> at.enrol(rider, news -> {})).letter().stream()
            .collect(Collectors.toMap(Receipt.Secret::label, Receipt.Secret::value));
    String pin = requireNonNull(letter.get(Receipt.PIN));
    Claim claim = Claim.generate();
    claim.applyTo(card, HolderCode.parse(requireNonNull(letter.get(Receipt.HOLDER_CODE))), pin);
    timed(card, Mishap.NONE, at -> at.registerLossCode(rider, pin));
    return new RiderCard(card, LossCode.parse(claim.lossCode()));
  }

  /** Buys what has run out, or else tops up, and perhaps meets with a mishap. */
  void visit(Commuter rider) throws IOException {
    if (!restock(rider, true)) {
      timed(rider.wallet.card, Mishap.NONE, at -> at.topUp(rider.id, news -> {}));
    }
    mishaps.strike(rider);
    checkBalance(rider);
  }

  /** Tells whether anything was bought. */
  private boolean restock(Commuter rider, boolean usual) throws IOException {
    RiderCard wallet = rider.wallet;
    if (!wallet.hasPassOn(office.today())) {
      wallet.pass = null;
    }
    int ridesWanted =
        rider.products.stream().anyMatch(Product::isPass) ? SPARE_RIDES : TRIPS_IN_STOCK;
    boolean bought = false;
    for (Product product : rider.products) {
      if (product.isPass() && wallet.pass == null) {
        // The desk's first page asks for this until the gates have called in.
        office
            .otherClocks()
            .doubt()
            .ifPresent(doubt -> office.otherClocks().confirm(office.today()));
        buy(rider, product, 1, usual);
        bought = true;
      } else if (product.ticket() instanceof Ticket.Rides pack && wallet.rides < ridesWanted) {
        buy(rider, product, Math.max(1, (ridesWanted - wallet.rides) / pack.count()), usual);
        bought = true;
      }
    }
    return bought;
  }

  private void buy(Commuter rider, Product product, int quantity, boolean usual)
      throws IOException {
    Purchase purchase = quote(rider, product, quantity, new Till(office));
    double before = tally.deskSeconds();
    Errand<Receipt> sale = at -> at.sell(purchase.order(), news -> {});
    // Even a small run gets a torn sale, and a whole sale of a pass.
    boolean pulled = random.nextDouble() < TEARS || tally.get(Count.TORN_SALES) == 0;
    boolean spared = product.isPass() && tally.medianPassSale().isEmpty();
    try {
      atDesk(rider.wallet.card, pulled && !spared ? tear() : Mishap.NONE, usual, sale);
      if (product.isPass()) {
        tally.timePassSale(requireNonNull(reader).milliseconds());
      }
    } catch (IOException e) {
      tally.add(Count.TORN_SALES);
      atDesk(rider.wallet.card, Mishap.NONE, usual, sale);
    }
    if (!product.isPass()) {
      tally.attributeToRides(tally.deskSeconds() - before);
    }
    bought(rider, purchase);
  }

  /** An order on the terms that a page would show; none if the rider cannot have the product. */
  Optional<Purchase> offer(Commuter rider, Product product, int quantity, Till till) {
    try {
      return Optional.of(quote(rider, product, quantity, till));
    } catch (PilotException e) {
      return Optional.empty();
    }
  }

  private Purchase quote(Commuter rider, Product product, int quantity, Till till) {
    Quote quote = till.quote(office.riders().get(rider.id), product, quantity, Optional.empty());
    Order order = new Order(Secrets.random(16), rider.id, product.id(), quantity);
    return new Purchase(
        order.agreeingTo(quote, Payment.CASH), product, office.today(), rider.wallet);
  }

  /** Enters a purchase in the accounts of rider and till. */
  void bought(Commuter rider, Purchase purchase) {
    Product product = purchase.product();
    if (product.ticket() instanceof Ticket.Pass pass) {
      rider.wallet.pass = new RiderCard.Pass(product.area(), pass.period().end(purchase.day()));
    } else {
      rider.wallet.rideArea = product.area();
      rider.wallet.rides += purchase.units();
    }
    cash += purchase.price();
    lastPurchases.put(rider.id, purchase);
    tally.sold(purchase.day(), product);
  }

  /** The same for so many units of a purchase that the rider has given back. */
  void tookBack(Commuter rider, Purchase purchase, int units) {
    if (purchase.product().isPass()) {
      rider.wallet.pass = null;
    } else {
      rider.wallet.rides -= units;
    }
    cash -= purchase.price() * units / purchase.units();
    lastPurchases.remove(rider.id);
  }

  /** Buys again what a refund has taken, so that the rider can go on travelling. */
  void restockAside(Commuter rider) throws IOException {
    restock(rider, false);
  }

  Optional<Purchase> lastPurchase(Commuter rider) {
    return Optional.ofNullable(lastPurchases.get(rider.id));
  }

  /** Reports the loss and gives the rider a new card, which has the pass but not the rides. */
  void replace(Commuter rider) throws IOException {
    RiderCard lost = rider.wallet;
    desk.reportLoss(lost.lossCode.text());
    rider.wallet = newCard(rider.id);
    rider.wallet.pass = lost.hasPassOn(office.today()) ? lost.pass : null;
    visit(rider);
  }

  /**
   * Each ride must have been delivered once, and the clerk's shift must have just what was paid.
   */
  void checkBalance(Commuter rider) throws IOException {
    Card card = Card.connect(new ReaderField(rider.wallet.card, Mishap.NONE, 0));
    String secret = office.cards().active(rider.id).orElseThrow().deskSecret();
    card.openDesk(DeskKeys.read(office.pilot().fleetKeys()), DeskSecret.of(Secrets.bytes(secret)));
    int rides = card.list().value().stream().mapToInt(StoredCredential::tokens).sum();
    long booked =
        office.shifts().inProgress(CLERK).stream()
            .flatMap(shift -> office.shifts().totals(shift).stream())
            .mapToLong(total -> total.expected().minorUnits())
            .sum();
    if (rides != rider.wallet.rides || booked != cash) {
      tally.add(Count.WRONG_BALANCES);
    }
  }

  private <T> T timed(SimulatedCard card, Mishap mishap, Errand<T> errand) throws IOException {
    return atDesk(card, mishap, true, errand);
  }

  /** Runs part of a mishap. Those come far more often than in life, so they are no desk time. */
  <T> T aside(RiderCard wallet, Errand<T> errand) throws IOException {
    return atDesk(wallet.card, Mishap.NONE, false, errand);
  }

  /** The same, with the card pulled away unless the errand is over first. */
  <T> T tornAside(RiderCard wallet, Errand<T> errand) throws IOException {
    return atDesk(wallet.card, tear(), false, errand);
  }

  private Mishap tear() {
    return random.nextBoolean() ? Mishap.POWER_CUT : Mishap.REPLY_LOST;
  }

  private <T> T atDesk(SimulatedCard card, Mishap mishap, boolean timed, Errand<T> errand)
      throws IOException {
    ReaderField field = new ReaderField(card, mishap, 1 + random.nextInt(STEPS_IN_A_SALE));
    reader = field;
    try {
      return errand.run(desk);
    } finally {
      if (timed) {
        tally.timeDesk(field.milliseconds());
      }
    }
  }

  @Override
  public void close() throws IOException {
    for (SimulatedCard card : cards) {
      card.close();
    }
  }
}
