package org.veilcard.ticketing.desk;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.fares.Product;
import org.veilcard.ticketing.fares.Season;
import org.veilcard.ticketing.fares.Ticket;
import org.veilcard.ticketing.office.Crowd;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.Quote;
import org.veilcard.ticketing.office.Rider;
import org.veilcard.ticketing.office.Sale;

/** The terms of a sale, which need no card. */
public final class Till {
  private static final int SAFE_CROWD = 50;

  /** No list sells the last quarter of a period longer than this without saying so. */
  private static final int DAYS_IN_A_MONTH = 31;

  private final Office office;
  private final Predicate<Sale> ignored;

  public Till(Office office) {
    this(office, sale -> false);
  }

  /** A till that quotes as if some of a rider's passes were not there, as in an exchange. */
  public Till(Office office, Predicate<Sale> ignored) {
    this.office = office;
    this.ignored = ignored;
  }

  /** The terms of an order under the tariff in force. */
  public Quote quote(Order order) {
    return quote(
        office.riders().get(order.rider()),
        office.tariff().product(order.product()),
        order.quantity(),
        order.start());
  }

  /**
   * The same for a rider who need not be in the books yet. A pass begins on the first day without
   * one.
   */
  public Quote quote(Rider rider, Product product, int quantity, Optional<LocalDate> start) {
    LocalDate today = office.today();
    check(rider, product, quantity, today);
    Season season = office.seasons().newest();
    if (!(product.ticket() instanceof Ticket.Pass pass)) {
      requireKeys(season, today);
      return new Quote(
          rider.id(),
          product,
          quantity,
          season.number(),
          today,
          season.ridesExpire(),
          false,
          Optional.empty());
    }
    if (start.filter(day -> pass.period().end(day).isBefore(today)).isPresent()) {
      throw new PilotException("The period of " + start.get() + " is over.");
    }
    PassPlan plan =
        new PassPlan(office.sales().of(rider.id()).stream().filter(ignored.negate()).toList());
    LocalDate first =
        plan.firstFreeDay(start.map(pass.period()::start).filter(today::isBefore).orElse(today));
    LocalDate expiry = pass.period().end(first);
    if (start.filter(day -> pass.period().end(day).isBefore(first)).isPresent()) {
      throw new PilotException("The rider already has a pass until " + first.minusDays(1) + ".");
    }
    for (Sale later : plan.from(first)) {
      // The card carries the later pass already, and could keep it only if the two were one.
      boolean joins =
          later.firstDay().equals(expiry.plusDays(1)) && later.area().equals(product.area());
      if (!later.firstDay().isAfter(expiry)
          || (later.dated() && !joins && later.equals(plan.from(today).get(0)))) {
        throw new PilotException(
            "The rider already has a pass from "
                + later.firstDay()
                + " to "
                + later.expiry()
                + ", and a card holds one.");
      }
    }
    if (!product.category().isEmpty() && expiry.isAfter(rider.categoryUntil())) {
      throw new PilotException(
          "This pass would run until %s, but the category %s of %s ends on %s."
              .formatted(expiry, rider.category(), rider.id(), rider.categoryUntil()));
    }
    requireKeys(season, expiry);
    if (office.otherClocks().gatesDay().filter(expiry::isBefore).isPresent()) {
      throw new PilotException(office.otherClocks().doubt().orElseThrow());
    }
    Optional<PassPlan.Run> before = plan.runFrom(today).filter(run -> run.expiry().isBefore(first));
    boolean followsOn =
        before
            .filter(
                run ->
                    run.expiry().plusDays(1).equals(first)
                        && run.first().area().label().equals(product.area().label()))
            .isPresent();
    Optional<LocalDate> waitsUntil =
        before.isEmpty() || followsOn
            ? Optional.empty()
            : plan.from(today).stream()
                .map(Sale::expiry)
                .filter(first::isAfter)
                .max(Comparator.naturalOrder());
    return new Quote(
        rider.id(),
        product,
        quantity,
        season.number(),
        first,
        expiry,
        before.isEmpty() && first.isAfter(today),
        waitsUntil);
  }

  private void requireKeys(Season season, LocalDate day) {
    if (!season.isLive(day)) {
      boolean usualSeasonCovers = Season.starting(0, office.today()).isLive(day);
      throw new PilotException(
          "The issuer keys end on %s, before %s. Make new ones with: veilcard pilot rotate %s issuer%s"
              .formatted(
                  season.lastDay(),
                  day,
                  office.pilot().folder(),
                  usualSeasonCovers ? "" : " --until " + day));
    }
  }

  /** Returns the product, unless this rider cannot have it in this quantity. */
  static Product check(Rider rider, Product product, int quantity, LocalDate today) {
    if (!rider.mayBuy(product, today)) {
      String cause;
      if (product.category().equals(rider.category())) {
        cause = "which ended for " + rider.id() + " on " + rider.categoryUntil();
      } else {
        cause =
            "and "
                + rider.id()
                + (rider.category().isEmpty() ? " has none" : " is in " + rider.category());
      }
      throw new PilotException(
          product.name() + " is for the category " + product.category() + ", " + cause + ".");
    }
    int most = product.ticket() instanceof Ticket.Rides pack ? Ticket.MAX_RIDES / pack.count() : 1;
    if (quantity < 1 || quantity > most) {
      throw new PilotException(
          "The quantity of %s must be %s, not %d."
              .formatted(product.id(), most == 1 ? "1" : "1 to " + most, quantity));
    }
    return product;
  }

  /**
   * Refuses terms other than those that a person saw. Where nobody saw any, it refuses those that a
   * rider would not expect, unless the order names its period.
   */
  static void requireAgreed(Order order, Quote quote) {
    if (order.seen().isPresent()) {
      if (!order.seen().get().equals(quote.fingerprint())) {
        throw new PilotException(
            "Nothing was sold, because the terms have changed: %s is now %s, %s."
                .formatted(quote.product().name(), quote.price(), quote.validity()));
      }
    } else if (order.start().isEmpty()
        && (quote.waitsUntil().isPresent()
            || (quote.isShort() && quote.daysInPeriod() > DAYS_IN_A_MONTH))) {
      throw new PilotException(
          String.join(" ", cautions(quote))
              + " Name the period that is meant, with a day in the column start.");
    }
  }

  /** What a rider should be told before paying. */
  public static List<String> cautions(Quote quote) {
    List<String> cautions = new ArrayList<>();
    if (quote.isShort()) {
      cautions.add(
          "%s costs its full price for only %s."
              .formatted(quote.product().name(), quote.validity()));
    }
    quote
        .waitsUntil()
        .ifPresent(
            day ->
                cautions.add(
                    "A card holds one pass, and this rider's runs until %s. The new one, from %s, needs a top-up after that day."
                        .formatted(day, quote.firstDay())));
    return cautions;
  }

  public Optional<String> warning(Sale sale) {
    return warning(sale.rider(), sale.crowd());
  }

  /** Warns if what a gate sees of a ticket fits too few riders. */
  public Optional<String> warning(String rider, Crowd crowd) {
    int others = office.sales().others(rider, crowd);
    if (others + 1 >= SAFE_CROWD) {
      return Optional.empty();
    }
    return Optional.of(
        "Few to hide among: %d other %s %s for %s until %s%s. Below %d, taps may be traced by guessing."
            .formatted(
                others,
                others == 1 ? "rider has" : "riders have",
                crowd.isPass() ? "a pass" : "rides",
                crowd.area().summary(),
                crowd.expiry(),
                crowd.dated() ? ", bought ahead" : "",
                SAFE_CROWD));
  }
}
