package org.veilcard.ticketing.desk;

import java.time.LocalDate;
import java.util.Comparator;
import java.util.Optional;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.fares.Area;
import org.veilcard.ticketing.fares.Money;
import org.veilcard.ticketing.fares.Product;
import org.veilcard.ticketing.fares.Season;
import org.veilcard.ticketing.fares.Ticket;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.Rider;
import org.veilcard.ticketing.office.Sale;

/** The terms of a sale, which need no card. */
public final class Till {
  private static final int SAFE_CROWD = 50;

  private final Office office;

  public Till(Office office) {
    this.office = office;
  }

  /** The sale that an order would be. A pass bought during another runs on from its end. */
  public Sale quote(Order order, Product product) {
    LocalDate today = office.today();
    Rider rider = office.riders().get(order.rider());
    check(rider, product, order.quantity(), today);
    Season season = office.pilot().settings().newestSeason();
    int rides = 0;
    LocalDate expiry = season.ridesExpire();
    if (product.ticket() instanceof Ticket.Rides pack) {
      rides = pack.count() * order.quantity();
    } else if (product.ticket() instanceof Ticket.Pass pass) {
      expiry = pass.period().end(firstDay(rider, product.area(), today));
    }
    if (!season.isLive(expiry) || !season.isLive(today)) {
      throw new PilotException(
          "The issuer keys end on "
              + season.lastDay()
              + ". Make new ones with: veilcard pilot rotate");
    }
    Money price = product.price().times(order.quantity());
    return new Sale(
        order.reference(),
        rider.id(),
        product.id(),
        rides,
        product.area().toString(),
        season.number(),
        expiry,
        price.minorUnits(),
        price.currency(),
        today,
        false);
  }

  /** Returns the product, unless this rider cannot have it in this quantity. */
  static Product check(Rider rider, Product product, int quantity, LocalDate today) {
    if (!rider.mayBuy(product, today)) {
      throw new PilotException(
          product.id()
              + " is for the category "
              + product.category()
              + ", which "
              + rider.id()
              + " is not in today.");
    }
    int most = product.ticket() instanceof Ticket.Rides pack ? Ticket.MAX_RIDES / pack.count() : 1;
    if (quantity < 1 || quantity > most) {
      throw new PilotException(
          "The quantity of "
              + product.id()
              + " must be "
              + (most == 1 ? "1" : "1 to " + most)
              + ", not "
              + quantity
              + ".");
    }
    return product;
  }

  private LocalDate firstDay(Rider rider, Area area, LocalDate today) {
    Optional<Sale> current = validPass(rider.id());
    if (current.isEmpty()) {
      return today;
    }
    LocalDate expiry = current.get().expiry();
    if (expiry.isAfter(today) && !current.get().area().equals(area)) {
      throw new PilotException(
          "A card holds one pass, and this rider's runs until "
              + expiry
              + ". Sell other zones from that day.");
    }
    return expiry.plusDays(1);
  }

  /** The rider's latest pass, unless it has expired. */
  Optional<Sale> validPass(String rider) {
    return office.sales().of(rider).stream()
        .filter(sale -> sale.isPass() && !sale.expiry().isBefore(office.today()))
        .max(Comparator.comparing(Sale::expiry).thenComparing(Sale::season));
  }

  /** Warns if what a gate sees of this ticket fits too few riders. */
  public Optional<String> warning(Sale sale) {
    int others = office.sales().others(sale);
    if (others + 1 >= SAFE_CROWD) {
      return Optional.empty();
    }
    return Optional.of(
        "Few to hide among: %d other %s %s for %s until %s. Below %d, taps may be traced by guessing."
            .formatted(
                others,
                others == 1 ? "rider has" : "riders have",
                sale.isPass() ? "a pass" : "rides",
                sale.area().summary(),
                sale.expiry(),
                SAFE_CROWD));
  }
}
