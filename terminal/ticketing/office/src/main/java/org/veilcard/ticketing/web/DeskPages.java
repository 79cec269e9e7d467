package org.veilcard.ticketing.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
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
  private static final int RIDERS_ON_A_PAGE = 15;

  record Offer(String id, String name, String terms, String warning) {}

  /** What a button on a rider's page does with the card. */
  private interface Action {
    Receipt run(String rider, UnaryOperator<String> form, Consumer<String> news) throws IOException;
  }

  private final Office office;
  private final DeskJobs counter;
  private final Desk desk;
  private final Pages pages;

  DeskPages(Office office, DeskJobs counter, Pages pages) {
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
    routes.post("/desk/riders/{rider}/write-off", this::writeOff);
    action(routes, "card", "New card", (rider, form, news) -> desk.enrol(rider, news));
    action(routes, "sell", "Sale", (rider, form, news) -> desk.sell(order(rider, form), news));
    action(routes, "top-up", "Top-up", (rider, form, news) -> desk.topUp(rider, news));
    action(routes, "letter", "Letter", (rider, form, news) -> desk.repeatLetter(rider));
    action(routes, "reset-pin", "PIN reset", (rider, form, news) -> desk.resetPin(rider));
    action(
        routes,
        "register",
        "Loss code",
        (rider, form, news) -> desk.registerLossCode(rider, form.apply("pin")));
    action(routes, "tap", "Tap", (rider, form, news) -> counter.tap(rider, form.apply("gate")));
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

  private void action(RoutesConfig routes, String name, String title, Action action) {
    routes.post(
        "/desk/riders/{rider}/" + name,
        context -> {
          String rider = riderOf(context).id();
          // The job outlives the request, so it gets a copy of the form.
          Map<String, String> form = new HashMap<>();
          for (String field : context.formParamMap().keySet()) {
            form.put(field, Pages.field(context, field));
          }
          start(
              context,
              rider,
              title,
              news -> action.run(rider, field -> form.getOrDefault(field, ""), news));
        });
  }

  private Rider riderOf(Context context) {
    return office.riders().get(context.pathParam("rider"));
  }

  private void start(Context context, String rider, String title, DeskJobs.Work work) {
    context.redirect("/desk/jobs/" + counter.start(rider, title, work), HttpStatus.SEE_OTHER);
  }

  private void home(Context context) {
    String search = Objects.requireNonNullElse(context.queryParam("q"), "").strip();
    List<Rider> found = office.riders().search(search);
    Map<String, Object> model = new HashMap<>();
    model.put("search", search);
    model.put("riders", found.stream().limit(RIDERS_ON_A_PAGE).toList());
    model.put("more", found.size() > RIDERS_ON_A_PAGE ? found.size() - RIDERS_ON_A_PAGE : "");
    model.put("categories", categories(""));
    pages.show(context, "desk", "Desk", model);
  }

  private List<Map<String, Object>> categories(String chosen) {
    return office.tariff().categories().stream()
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
    office.riders().save(details(context, riderOf(context).id()));
    backToRider(context);
  }

  private void writeOff(Context context) {
    office.riders().writeOff(riderOf(context).id());
    backToRider(context);
  }

  private void backToRider(Context context) {
    String rider = URLEncoder.encode(riderOf(context).id(), UTF_8);
    context.redirect("/desk/riders/" + rider, HttpStatus.SEE_OTHER);
  }

  private Rider details(Context context, String id) {
    return new Rider(
        id,
        Pages.field(context, "name"),
        office.tariff().category(Pages.field(context, "category")),
        Pages.date(context.formParam("until"), Rider.FOR_GOOD));
  }

  private void reportLoss(Context context) {
    Rider rider = desk.reportLoss(Pages.field(context, "code"));
    Receipt receipt =
        Receipt.of(
            "The card is blocked at each gate from its next sync. A new card gets its pass.");
    showJob(context, new DeskJobs.Job("", rider.id(), "Lost card", "", receipt, ""));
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

  private void showJob(Context context, DeskJobs.Job job) {
    boolean unfinished = !office.sales().of(job.rider()).stream().allMatch(Sale::delivered);
    pages.show(
        context,
        "job",
        job.title(),
        Map.of("job", job, "refresh", job.running(), "unfinished", unfinished));
  }

  private void rider(Context context) {
    Rider rider = riderOf(context);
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
            "gates", counter.trialGates(),
            "canTap", !counter.trialGates().isEmpty(),
            "table", sales.view("Nothing has been sold to this rider.")));
  }

  private List<Offer> offers(Rider rider) {
    Till till = new Till(office);
    List<Offer> offers = new ArrayList<>();
    for (Product product : office.tariff().products()) {
      if (rider.mayBuy(product, office.today())) {
        try {
          Sale quote = till.quote(new Order("", rider.id(), product.id(), 1), product);
          String terms =
              "%s · %s · %s · until %s"
                  .formatted(
                      product.price(), product.ticket(), product.area().summary(), quote.expiry());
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
