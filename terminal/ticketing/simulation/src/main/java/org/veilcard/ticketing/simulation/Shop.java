package org.veilcard.ticketing.simulation;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.veilcard.card.Card;
import org.veilcard.card.DeskKeys;
import org.veilcard.card.HolderCode;
import org.veilcard.card.LossCode;
import org.veilcard.card.StoredCredential;
import org.veilcard.simulator.CardSpec;
import org.veilcard.simulator.Platform;
import org.veilcard.simulator.SimulatedCard;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.desk.Claim;
import org.veilcard.ticketing.desk.Desk;
import org.veilcard.ticketing.desk.Order;
import org.veilcard.ticketing.desk.Receipt;
import org.veilcard.ticketing.fares.Product;
import org.veilcard.ticketing.fares.Ticket;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.simulation.ReaderField.Mishap;
import org.veilcard.ticketing.simulation.RunTally.Count;

/**
 * Takes riders to the real desk, where cards are sometimes pulled away, and keeps their accounts.
 */
final class Shop implements AutoCloseable {
  /** A week of two trips a working day and a few more, for a rider who comes every week. */
  private static final int TRIPS_IN_STOCK = 12;

  /** What the holder of a pass keeps for other zones. */
  private static final int SPARE_RIDES = 2;

  private static final double TEARS = 0.15;
  private static final int STEPS_IN_A_SALE = 40;

  private final Office office;
  private final Random random;
  private final RunTally tally;
  private final Optional<Path> cardFolder;
  private final Conditions conditions;
  private final Desk desk;
  private final List<SimulatedCard> cards = new ArrayList<>();
  private @Nullable ReaderField reader;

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
    desk = new Desk(office, (rider, number, isNew) -> requireNonNull(reader), TRIPS_IN_STOCK);
  }

  /** Enrols, lets the rider claim the card at home, and registers the loss code. */
  RiderCard newCard(String rider) throws IOException {
    CardSpec spec = CardSpec.of(Platform.JAVA_CARD);
    SimulatedCard card =
        cardFolder.isEmpty()
            ? SimulatedCard.blank(spec)
            : SimulatedCard.create(
                new SimulatedCardFolder(cardFolder.get())
                    .file(rider, office.riders().cardNumber(rider)),
                spec);
    cards.add(card);
    card.priceAs(conditions.chip(), conditions.link());
    Map<String, String> letter =
        atDesk(card, Mishap.NONE, () -> desk.enrol(rider, news -> {})).letter().stream()
            .collect(Collectors.toMap(Receipt.Secret::label, Receipt.Secret::value));
    String pin = requireNonNull(letter.get(Receipt.PIN));
    Claim claim = Claim.generate();
    claim.applyTo(card, HolderCode.parse(requireNonNull(letter.get(Receipt.HOLDER_CODE))), pin);
    atDesk(card, Mishap.NONE, () -> desk.registerLossCode(rider, pin));
    return new RiderCard(card, LossCode.parse(claim.lossCode()));
  }

  /** Buys what has run out, and tops up. */
  void visit(Commuter rider) throws IOException {
    RiderCard wallet = rider.wallet;
    LocalDate today = office.today();
    if (!wallet.hasPassOn(today)) {
      wallet.pass = null;
    }
    int ridesWanted =
        rider.products.stream().anyMatch(Product::isPass) ? SPARE_RIDES : TRIPS_IN_STOCK;
    boolean bought = false;
    for (Product product : rider.products) {
      if (product.ticket() instanceof Ticket.Pass pass && wallet.pass == null) {
        buy(rider, product, 1);
        wallet.pass = new RiderCard.Pass(product.area(), pass.period().end(today));
        bought = true;
      } else if (product.ticket() instanceof Ticket.Rides pack && wallet.rides < ridesWanted) {
        int quantity = Math.max(1, (ridesWanted - wallet.rides) / pack.count());
        buy(rider, product, quantity);
        wallet.rideArea = product.area();
        wallet.rides += quantity * pack.count();
        bought = true;
      }
    }
    if (!bought) {
      atDesk(wallet.card, Mishap.NONE, () -> desk.topUp(rider.id, news -> {}));
    }
    checkBalance(rider);
  }

  private void buy(Commuter rider, Product product, int quantity) throws IOException {
    Order order = new Order(Secrets.random(16), rider.id, product.id(), quantity);
    // Even a small run gets a torn sale.
    boolean pulled = random.nextDouble() < TEARS || tally.get(Count.TORN_SALES) == 0;
    Mishap tear = random.nextBoolean() ? Mishap.POWER_CUT : Mishap.REPLY_LOST;
    try {
      atDesk(rider.wallet.card, pulled ? tear : Mishap.NONE, () -> desk.sell(order, news -> {}));
    } catch (IOException e) {
      tally.add(Count.TORN_SALES);
      atDesk(rider.wallet.card, Mishap.NONE, () -> desk.sell(order, news -> {}));
    }
    tally.sold(office.today(), product);
  }

  /** Reports the loss and gives the rider a new card, which has the pass but not the rides. */
  void replace(Commuter rider) throws IOException {
    RiderCard lost = rider.wallet;
    desk.reportLoss(lost.lossCode.text());
    rider.wallet = newCard(rider.id);
    rider.wallet.pass = lost.hasPassOn(office.today()) ? lost.pass : null;
    visit(rider);
  }

  /** Each ride must have been delivered once and charged once. */
  void checkBalance(Commuter rider) throws IOException {
    RiderCard wallet = rider.wallet;
    Card card = Card.connect(new ReaderField(wallet.card, Mishap.NONE, 0));
    card.openDesk(DeskKeys.read(office.pilot().fleetKeys()));
    card.verifyAdminPin(office.riders().card(rider.id).orElseThrow().adminPin());
    if (card.list().value().stream().mapToInt(StoredCredential::tokens).sum() != wallet.rides) {
      tally.add(Count.WRONG_BALANCES);
    }
  }

  private interface Errand {
    Receipt run() throws IOException;
  }

  private Receipt atDesk(SimulatedCard card, Mishap mishap, Errand errand) throws IOException {
    ReaderField field = new ReaderField(card, mishap, 1 + random.nextInt(STEPS_IN_A_SALE));
    reader = field;
    try {
      return errand.run();
    } finally {
      tally.timeDesk(field.milliseconds());
    }
  }

  @Override
  public void close() throws IOException {
    for (SimulatedCard card : cards) {
      card.close();
    }
  }
}
