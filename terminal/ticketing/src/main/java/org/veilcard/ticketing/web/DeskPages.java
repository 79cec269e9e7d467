package org.veilcard.ticketing.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.desk.Desk;
import org.veilcard.ticketing.desk.Order;
import org.veilcard.ticketing.desk.Receipt;
import org.veilcard.ticketing.desk.Till;
import org.veilcard.ticketing.fares.Product;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.Rider;
import org.veilcard.ticketing.office.Riders;
import org.veilcard.ticketing.office.Sale;

/** The desk's pages: find or enrol a rider, sell, top up, and take a report of loss. */
final class DeskPages {
  record Offer(String id, String name, String terms, String warning) {}

  private final Office office;
  private final Counter counter;
  private final Desk desk;
  private final Pages pages;

  DeskPages(Office office, Counter counter, Pages pages) {
    this.office = office;
    this.counter = counter;
    this.pages = pages;
    desk = counter.desk();
  }

  void register(RoutesConfig routes) {
    routes.get("/desk", this::home);
    routes.post("/desk/enrol", this::enrol);
    routes.post("/desk/loss", this::reportLoss);
    routes.get("/desk/jobs/{job}", this::job);
    routes.get("/desk/riders/{rider}", this::rider);
    routes.post("/desk/riders/{rider}/details", this::saveDetails);
    action(routes, "card", "New card", (rider, form) -> progress -> desk.enrol(rider, progress));
    action(routes, "top-up", "Top-up", (rider, form) -> progress -> desk.topUp(rider, progress));
    action(routes, "reset-pin", "PIN reset", (rider, form) -> progress -> desk.resetPin(rider));
    action(
        routes,
        "register",
        "Loss code",
        (rider, form) -> progress -> desk.registerLossCode(rider, form.apply("pin")));
    action(
        routes,
        "sell",
        "Sale",
        (rider, form) -> progress -> desk.sell(order(rider, form), progress));
    action(
        routes,
        "tap",
        "Tap",
        (rider, form) -> progress -> trialGate(form.apply("gate")).apply(rider));
  }

  private static Order order(String rider, UnaryOperator<String> form) {
    if (!form.apply("quantity").matches("\\d{1,4}")
        || !form.apply("reference").matches("\\w{32}")) {
      throw new PilotException("The form has no quantity, or is damaged. Load the page again.");
    }
    return new Order(
        form.apply("reference"),
        rider,
        form.apply("product"),
        Integer.parseInt(form.apply("quantity")));
  }

  private Function<String, Receipt> trialGate(String name) {
    return Optional.ofNullable(counter.trialGates().get(name))
        .orElseThrow(() -> new PilotException("There is no simulated gate \"" + name + "\"."));
  }

  private void action(
      RoutesConfig routes,
      String name,
      String title,
      BiFunction<String, UnaryOperator<String>, Counter.Work> work) {
    routes.post(
        "/desk/riders/{rider}/" + name,
        context -> {
          String rider = office.riders().get(context.pathParam("rider")).id();
          // The job outlives the request, so it gets a copy of the form.
          Map<String, String> form = new HashMap<>();
          context
              .formParamMap()
              .keySet()
              .forEach(field -> form.put(field, Pages.field(context, field)));
          start(context, rider, title, work.apply(rider, field -> form.getOrDefault(field, "")));
        });
  }

  private void start(Context context, String rider, String title, Counter.Work work) {
    context.redirect("/desk/jobs/" + counter.start(rider, title, work), HttpStatus.SEE_OTHER);
  }

  private void home(Context context) {
    String search = Objects.requireNonNullElse(context.queryParam("q"), "").strip();
    pages.show(
        context,
        "desk",
        "Desk",
        Map.of(
            "search",
            search,
            "riders",
            office.riders().search(search),
            "categories",
            categories("")));
  }

  private List<Map<String, Object>> categories(String chosen) {
    return office.pilot().tariff().categories().stream()
        .map(name -> Map.<String, Object>of("category", name, "chosen", name.equals(chosen)))
        .toList();
  }

  private void enrol(Context context) {
    Rider rider = details(context, Pages.field(context, "rider"));
    if (office.riders().find(rider.id()).isPresent()) {
      throw new PilotException(
          "There is already a rider \"" + rider.id() + "\". Find them in the list.");
    }
    office.riders().save(rider);
    start(context, rider.id(), "Enrolment", progress -> desk.enrol(rider.id(), progress));
  }

  private void saveDetails(Context context) {
    Rider rider = details(context, office.riders().get(context.pathParam("rider")).id());
    office.riders().save(rider);
    context.redirect("/desk/riders/" + URLEncoder.encode(rider.id(), UTF_8), HttpStatus.SEE_OTHER);
  }

  private Rider details(Context context, String id) {
    return new Rider(
        id,
        Pages.field(context, "name"),
        office.pilot().tariff().category(Pages.field(context, "category")),
        Pages.date(context.formParam("until"), Rider.FOR_GOOD));
  }

  private void reportLoss(Context context) {
    Rider rider = desk.reportLoss(Pages.field(context, "code"));
    Receipt receipt =
        new Receipt(
            List.of(
                "The card is blocked at each gate from its next sync.",
                "Give the rider a new card to reissue a pass."),
            List.of(),
            List.of());
    showJob(context, new Counter.Job("", rider.id(), "Lost card", "", receipt, ""));
  }

  private void job(Context context) {
    showJob(
        context,
        counter
            .job(context.pathParam("job"))
            .orElseThrow(
                () ->
                    new PilotException(
                        "The desk has moved on. The rider's page shows what was sold.")));
  }

  private void showJob(Context context, Counter.Job job) {
    pages.show(context, "job", job.title(), Map.of("job", job, "refresh", job.running()));
  }

  private void rider(Context context) {
    Rider rider = office.riders().get(context.pathParam("rider"));
    Optional<Riders.Holding> card = office.riders().card(rider.id()).filter(Riders.Holding::active);
    Sheet sales =
        Sheet.of(
            office.sales().of(rider.id()),
            s ->
                List.of(
                    s.day(),
                    s.product(),
                    s.expiry(),
                    s.paid(),
                    s.delivered() ? "delivered" : new Sheet.Alert("unfinished")),
            "Sold",
            "Product",
            "Valid until",
            "Price",
            "State");
    pages.show(
        context,
        "rider",
        rider.name().isEmpty() ? rider.id() : rider.name(),
        Map.of(
            "rider", rider,
            "until", rider.categoryUntil().equals(Rider.FOR_GOOD) ? "" : rider.categoryUntil(),
            "categories", categories(rider.category()),
            "hasCard", card.isPresent(),
            "blockable", card.filter(Riders.Holding::blockable).isPresent(),
            "offers", offers(rider),
            "reference", Secrets.random(16),
            "gates", List.copyOf(counter.trialGates().keySet()),
            "canTap", !counter.trialGates().isEmpty(),
            "table", sales.view("Nothing has been sold to this rider.")));
  }

  private List<Offer> offers(Rider rider) {
    Till till = new Till(office);
    List<Offer> offers = new ArrayList<>();
    for (Product product : office.pilot().tariff().products()) {
      if (rider.mayBuy(product, office.today())) {
        try {
          Sale quote = till.quote(new Order("", rider.id(), product.id(), 1), product);
          String terms =
              product.price()
                  + " · "
                  + product.ticket()
                  + " · "
                  + product.area().summary()
                  + " · until "
                  + quote.expiry();
          offers.add(
              new Offer(product.id(), product.name(), terms, till.warning(quote).orElse("")));
        } catch (PilotException e) {
          offers.add(new Offer("", product.name(), String.valueOf(e.getMessage()), ""));
        }
      }
    }
    return offers;
  }
}
