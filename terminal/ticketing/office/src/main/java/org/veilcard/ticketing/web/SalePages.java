package org.veilcard.ticketing.web;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.desk.Appraisal;
import org.veilcard.ticketing.desk.Desk;
import org.veilcard.ticketing.desk.Order;
import org.veilcard.ticketing.desk.Till;
import org.veilcard.ticketing.office.Correction;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.Payment;
import org.veilcard.ticketing.office.Quote;
import org.veilcard.ticketing.office.Role;
import org.veilcard.ticketing.office.Sale;

/** Sells or exchanges what a form asks for, after a second look wherever something is unusual. */
final class SalePages {
  private final Office office;
  private final DeskRequests requests;
  private final Pages pages;

  SalePages(Office office, DeskRequests requests, Pages pages) {
    this.office = office;
    this.requests = requests;
    this.pages = pages;
  }

  void register(RoutesConfig routes) {
    new StaffRoutes(routes, Role.CLERK)
        .post(DeskRequests.RIDER + "/sell", context -> sell(context, Optional.empty()));
    new StaffRoutes(routes, Role.SUPERVISOR)
        .post(CorrectionPages.SALE + "/exchange", this::exchange);
  }

  private void exchange(Context context) {
    Sale sale = CorrectionPages.sale(office, context);
    int unused = DeskRequests.number(context.formParam("unused"), "count");
    sell(
        context,
        Optional.of(
            sale.isPass()
                ? Appraisal.ofPass(sale, Correction.Kind.EXCHANGE, office.today())
                : new Appraisal(sale, Correction.Kind.EXCHANGE, unused)));
  }

  private void sell(Context context, Optional<Appraisal> returned) {
    Order order = order(context);
    // A form that is sent again only finishes its sale, whatever the terms are by now.
    if (office.sales().find(order.reference()).isEmpty()) {
      returned.ifPresent(worth -> worth.checked(office.today()));
      Till till = till(office, returned);
      Quote quote = till.quote(order);
      boolean seen =
          order.seen().equals(Optional.of(quote.fingerprint())) && sawCredit(context, returned);
      List<String> cautions = cautions(order, quote, returned);
      boolean usual = cautions.isEmpty() && returned.isEmpty();
      if (!seen || (!usual && context.formParam("confirmed") == null)) {
        if (!seen && Pages.field(context, "start").isEmpty()) {
          cautions.add(
              0, "These terms are not the ones that the page showed. Nothing has been sold yet.");
        }
        ask(context, till, order, quote, cautions, returned);
        return;
      }
    }
    Desk desk = requests.desk(context);
    requests.start(
        context,
        order.rider(),
        returned.isEmpty() ? "Sale" : "Exchange",
        news ->
            DeskJobs.Ending.of(
                returned.isEmpty()
                    ? desk.sell(order, news)
                    : desk.exchange(returned.get(), order, news)));
  }

  static Till till(Office office, Optional<Appraisal> returned) {
    return new Till(
        office,
        sale ->
            returned
                .filter(worth -> worth.sale().reference().equals(sale.reference()))
                .isPresent());
  }

  private static boolean sawCredit(Context context, Optional<Appraisal> returned) {
    return returned.isEmpty()
        || Pages.field(context, "unused").equals(Integer.toString(returned.get().unused()));
  }

  private Order order(Context context) {
    String product = Pages.field(context, "product");
    if (!Pages.field(context, "reference").matches("\\w{32}")) {
      throw new PilotException("The form is damaged. Load the page again.");
    }
    ProductOffers.Choice choice =
        ProductOffers.Choice.parse(Pages.field(context, ProductOffers.field(product)));
    Optional<LocalDate> typed =
        Optional.of(Pages.field(context, "start"))
            .filter(day -> !day.isEmpty())
            .map(day -> Pages.date(day, LocalDate.EPOCH));
    return new Order(
        Pages.field(context, "reference"),
        requests.rider(context).id(),
        product,
        DeskRequests.number(context.formParam("quantity"), "quantity"),
        typed.or(choice::start),
        Payment.parse(
            Objects.requireNonNullElse(context.formParam("payment"), Payment.CASH.name())),
        Optional.of(choice.fingerprint()));
  }

  private List<String> cautions(Order order, Quote quote, Optional<Appraisal> returned) {
    List<String> cautions = new ArrayList<>(Till.cautions(quote));
    boolean again =
        office.sales().of(order.rider()).stream()
            .anyMatch(
                sale ->
                    !sale.corrected()
                        && sale.product().equals(order.product())
                        && sale.day().equals(office.today()));
    if (again && returned.isEmpty()) {
      cautions.add(
          quote.product().name()
              + " has already been sold to this rider today. This is another sale, and is charged.");
    }
    return cautions;
  }

  private void ask(
      Context context,
      Till till,
      Order order,
      Quote quote,
      List<String> cautions,
      Optional<Appraisal> returned) {
    List<ProductOffers.Choice> choices =
        new ArrayList<>(List.of(ProductOffers.Choice.of(order.start(), quote)));
    if (quote.isShort()) {
      Order next = order.startingOn(quote.expiry().plusDays(1));
      try {
        choices.add(ProductOffers.Choice.of(next.start(), till.quote(next)));
      } catch (PilotException e) {
        cautions.add("The next period cannot be sold. " + e.getMessage());
      }
    }
    Map<String, Object> model = new HashMap<>();
    model.put("path", context.path());
    model.put("order", order);
    model.put("quote", quote);
    model.put("choices", choices);
    model.put("cautions", cautions);
    model.put("payments", ProductOffers.payments(order.payment().name()));
    model.put("returned", returned.isPresent() ? returned.get() : false);
    model.put("balance", returned.map(worth -> worth.balanceAfter(quote.price())).orElse(""));
    pages.show(
        context, "sale", returned.isEmpty() ? "Check the sale" : "Check the exchange", model);
  }
}
