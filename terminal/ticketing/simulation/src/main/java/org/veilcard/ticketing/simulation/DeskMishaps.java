package org.veilcard.ticketing.simulation;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.PilotFiles;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.database.Database;
import org.veilcard.ticketing.desk.Appraisal;
import org.veilcard.ticketing.desk.Desk;
import org.veilcard.ticketing.desk.Order;
import org.veilcard.ticketing.desk.Receipt;
import org.veilcard.ticketing.desk.Till;
import org.veilcard.ticketing.fares.Money;
import org.veilcard.ticketing.fares.Product;
import org.veilcard.ticketing.office.Correction;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.Payment;
import org.veilcard.ticketing.office.Sale;
import org.veilcard.ticketing.setup.Pilot;
import org.veilcard.ticketing.simulation.RunTally.Count;

/**
 * What goes wrong at a desk, and what riders ask back. Each mishap goes through the real desk. What
 * it should leave on the card and in the till is worked out here, without asking the books.
 */
final class DeskMishaps {
  private static final double SHARE_OF_VISITS = 0.15;
  private static final Duration CLOCK_ERROR = Duration.ofDays(4 * 365);

  /** Returns false, having done nothing, if it cannot befall this rider now. */
  private interface Slip {
    boolean befall(Commuter rider) throws IOException;
  }

  private final Office office;
  private final Shop shop;
  private final Random random;
  private final RunTally tally;
  private final Map<Count, Slip> slips = new EnumMap<>(Count.class);
  private Optional<RiderCard> previousCard = Optional.empty();

  DeskMishaps(Office office, Shop shop, Random random, RunTally tally) {
    this.office = office;
    this.shop = shop;
    this.random = random;
    this.tally = tally;
    slips.put(Count.REFUNDS, this::refund);
    slips.put(Count.VOIDS, this::sellByMistake);
    slips.put(Count.EXCHANGES, this::exchangePass);
    slips.put(Count.FORMS_SENT_TWICE, this::sendFormAgain);
    slips.put(Count.STALE_PAGES, this::useStalePage);
    slips.put(Count.WRONG_CARDS, this::presentWrongCard);
    slips.put(Count.WRONG_CLOCKS, this::topUpUnderWrongClock);
    slips.put(Count.RESTORES, this::restoreAndSellAgain);
  }

  /** Perhaps lets one mishap happen. Until each has happened once, every visit has one. */
  void strike(Commuter rider) throws IOException {
    List<Count> due = new ArrayList<>(slips.keySet());
    if (random.nextDouble() < SHARE_OF_VISITS) {
      // A restore copies the whole database, so a run has only one.
      due.remove(Count.RESTORES);
      Collections.shuffle(due, random);
    } else {
      due.removeIf(kind -> tally.get(kind) > 0);
    }
    for (Count kind : due) {
      if (requireNonNull(slips.get(kind)).befall(rider)) {
        tally.add(kind);
        break;
      }
    }
    previousCard = Optional.of(rider.wallet);
  }

  /** Gives back the rider's last purchase, perhaps after pulling the card away at a first try. */
  private boolean refund(Commuter rider) throws IOException {
    Shop.Purchase last = shop.lastPurchase(rider).orElse(null);
    if (last == null || last.unused(rider.wallet, office.today()) == 0) {
      return false;
    }
    Sale sale = office.sales().get(last.order().reference());
    int unused = last.unused(rider.wallet, office.today());
    Appraisal worth =
        shop.aside(rider.wallet, desk -> desk.appraise(sale, Correction.Kind.REFUND, news -> {}));
    Shop.Errand<Receipt> refund =
        desk -> desk.takeBack(worth, "Not needed", Payment.CASH, news -> {});
    try {
      shop.tornAside(rider.wallet, refund);
    } catch (IOException pulledAway) {
      shop.aside(rider.wallet, refund);
    }
    shop.aside(rider.wallet, desk -> desk.topUp(rider.id, news -> {}));
    shop.tookBack(rider, last, unused);
    shop.restockAside(rider);
    return true;
  }

  /**
   * Sells the wrong product and voids it. A pass for other zones must leave the present one alone.
   */
  private boolean sellByMistake(Commuter rider) throws IOException {
    List<Product> open =
        office.tariff().products().stream().filter(p -> p.category().isEmpty()).toList();
    if (open.isEmpty()) {
      return false;
    }
    Optional<Shop.Purchase> wrong =
        shop.offer(rider, open.get(random.nextInt(open.size())), 1, new Till(office));
    if (wrong.isEmpty()) {
      return false;
    }
    Order order = wrong.get().order();
    shop.aside(rider.wallet, desk -> desk.sell(order, news -> {}));
    tally.sold(office.today(), wrong.get().product());
    Appraisal whole = Appraisal.whole(office.sales().get(order.reference()));
    shop.aside(
        rider.wallet, desk -> desk.takeBack(whole, "Wrong product", Payment.CASH, news -> {}));
    return true;
  }

  /** Exchanges a pass that was bought today for its like, which must cost nothing. */
  private boolean exchangePass(Commuter rider) throws IOException {
    Shop.Purchase last = shop.lastPurchase(rider).orElse(null);
    if (last == null || !last.product().isPass() || !last.day().equals(office.today())) {
      return false;
    }
    Sale old = office.sales().get(last.order().reference());
    Shop.Purchase like =
        shop.offer(rider, last.product(), 1, new Till(office, old::equals)).orElseThrow();
    Appraisal worth = Appraisal.ofPass(old, Correction.Kind.EXCHANGE, office.today());
    shop.aside(rider.wallet, desk -> desk.exchange(worth, like.order(), news -> {}));
    shop.tookBack(rider, last, last.units());
    shop.bought(rider, like);
    return true;
  }

  private boolean sendFormAgain(Commuter rider) throws IOException {
    Optional<Shop.Purchase> last = shop.lastPurchase(rider);
    if (last.isPresent()) {
      shop.aside(rider.wallet, desk -> desk.sell(last.get().order(), news -> {}));
    }
    return last.isPresent();
  }

  /** A page that shows an earlier price, and the button that writes off an earlier card. */
  private boolean useStalePage(Commuter rider) throws IOException {
    Product now = rider.products.get(0);
    Money oldPrice = new Money(now.price().minorUnits() + 1, now.price().currency());
    Product earlier =
        new Product(now.id(), now.name(), now.ticket(), now.area(), now.category(), oldPrice);
    Optional<Shop.Purchase> stale = shop.offer(rider, earlier, 1, new Till(office));
    if (stale.isEmpty()) {
      return false;
    }
    expectRefusal(rider.wallet, desk -> desk.sell(stale.get().order(), news -> {}));
    expectRefusal(
        rider.wallet,
        desk -> {
          desk.writeOff(rider.id, office.cards().number(rider.id) - 1);
          return rider;
        });
    return true;
  }

  private boolean presentWrongCard(Commuter rider) throws IOException {
    Optional<RiderCard> other = previousCard.filter(card -> !card.equals(rider.wallet));
    if (other.isPresent()) {
      expectRefusal(other.get(), desk -> desk.topUp(rider.id, news -> {}));
    }
    return other.isPresent();
  }

  private boolean topUpUnderWrongClock(Commuter rider) throws IOException {
    Desk ahead = shop.deskOf(office.withClock(Clock.offset(office.clock(), CLOCK_ERROR)));
    shop.aside(rider.wallet, usual -> ahead.topUp(rider.id, news -> {}));
    return true;
  }

  /**
   * Sells twice after a backup, and then runs both orders again on an office that is that backup.
   */
  private boolean restoreAndSellAgain(Commuter rider) throws IOException {
    Product product = rider.products.get(0);
    if (product.isPass()) {
      return false;
    }
    Path backup = office.pilot().folder().resolve("scratch-" + Secrets.random(4));
    try {
      office.recovery().backUp(backup);
      List<Order> orders = new ArrayList<>();
      for (int i = 0; i < 2; i++) {
        Shop.Purchase purchase = shop.offer(rider, product, 1, new Till(office)).orElseThrow();
        shop.aside(rider.wallet, desk -> desk.sell(purchase.order(), news -> {}));
        shop.bought(rider, purchase);
        orders.add(purchase.order());
      }
      Pilot pilot = Pilot.open(backup).forTrial();
      try (Database database = Database.sqlite(pilot.databaseFile())) {
        Desk restored = shop.deskOf(new Office(pilot, database, office.clock()));
        for (Order order : orders) {
          shop.aside(rider.wallet, usual -> restored.sell(order, news -> {}));
        }
      }
    } finally {
      PilotFiles.delete(backup);
    }
    return true;
  }

  private void expectRefusal(RiderCard card, Shop.Errand<?> errand) throws IOException {
    try {
      shop.aside(card, errand);
      tally.add(Count.WRONG_BALANCES);
    } catch (PilotException refused) {
      // As it should be.
    }
  }
}
