package org.veilcard.ticketing.web;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.PilotFiles;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.desk.Desk;
import org.veilcard.ticketing.desk.Receipt;
import org.veilcard.ticketing.desk.Till;
import org.veilcard.ticketing.fares.Money;
import org.veilcard.ticketing.office.Holding;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.Rider;
import org.veilcard.ticketing.office.RiderData;
import org.veilcard.ticketing.office.Role;
import org.veilcard.ticketing.office.Sale;

/** A rider's page, and what it does with their card and their data. */
final class RiderPages {
  /**
   * A line of the rider's purchases.
   *
   * @param correction what was given back; empty if nothing was
   * @param alert what needs attention; empty if nothing does
   */
  record Purchase(
      Sale sale,
      String price,
      String validity,
      String correction,
      String alert,
      boolean correctable) {}

  /** What a button on a rider's page does with the card. */
  private interface Action {
    Receipt run(Desk desk, String rider, Consumer<String> news) throws IOException;
  }

  private final Office office;
  private final DeskRequests requests;
  private final Pages pages;

  RiderPages(Office office, DeskRequests requests, Pages pages) {
    this.office = office;
    this.requests = requests;
    this.pages = pages;
  }

  void register(RoutesConfig routes) {
    String path = DeskRequests.RIDER;
    StaffRoutes clerks = new StaffRoutes(routes, Role.CLERK);
    clerks.get(path, this::show);
    clerks.post(path + "/details", this::saveDetails);
    clerks.post(path + "/write-off", this::writeOff);
    clerks.post(path + "/reset-pin", this::resetPin);
    clerks.post(path + "/register", this::registerLossCode);
    clerks.post(path + "/tap", this::tap);
    clerks.post(path + "/card", context -> start(context, "New card", Desk::enrol));
    clerks.post(path + "/top-up", context -> start(context, "Top-up", Desk::topUp));
    clerks.post(path + "/empty", context -> start(context, "Emptying the card", Desk::empty));
    clerks.post(path + "/recover", context -> start(context, "Recovery", Desk::recover));
    clerks.post(
        path + "/letter",
        context -> start(context, "Letter", (desk, rider, news) -> desk.repeatLetter(rider)));
    new StaffRoutes(routes, Role.SUPERVISOR).post(path + "/export", this::export);
    new StaffRoutes(routes, Role.ADMINISTRATOR).post(path + "/erase", this::erase);
  }

  private void start(Context context, String title, Action action) {
    String rider = requests.rider(context).id();
    Desk desk = requests.desk(context);
    requests.start(
        context, rider, title, news -> DeskJobs.Ending.of(action.run(desk, rider, news)));
  }

  private void registerLossCode(Context context) {
    String pin = Pages.field(context, "pin");
    start(context, "Loss code", (desk, rider, news) -> desk.registerLossCode(rider, pin));
  }

  private void tap(Context context) {
    String gate = Pages.field(context, "gate");
    start(context, "Tap", (desk, rider, news) -> requests.jobs().tap(rider, gate));
  }

  private void resetPin(Context context) {
    String consequence =
        "The rider's present PIN stops working, and the card's log of its showings is erased.";
    if (isConfirmed(context, "Reset the PIN", consequence)) {
      start(context, "PIN reset", (desk, rider, news) -> desk.resetPin(rider));
    }
  }

  private void erase(Context context) {
    String rider = requests.rider(context).id();
    if (isConfirmed(context, "Erase the rider", office.riderData().consequences(rider))) {
      office.riderData().erase(rider, StaffRoutes.staff(context));
      context.redirect("/desk", HttpStatus.SEE_OTHER);
    }
  }

  /** Asks first, unless the form is the answer. */
  private boolean isConfirmed(Context context, String action, String consequence) {
    if (context.formParam("confirmed") != null) {
      return true;
    }
    pages.show(
        context,
        "confirm",
        action + "?",
        Map.of(
            "rider",
            requests.rider(context),
            "path",
            context.path(),
            "action",
            action,
            "consequence",
            consequence));
    return false;
  }

  private void export(Context context) {
    RiderData.Export data =
        office.riderData().export(requests.rider(context).id(), StaffRoutes.staff(context));
    context
        .header("Content-Disposition", "attachment; filename=\"rider.json\"")
        .contentType("application/json")
        .result(PilotFiles.encode(data));
  }

  private void saveDetails(Context context) {
    Rider known = requests.rider(context);
    Rider edited = requests.details(context, known);
    if (!edited.equals(known)) {
      if (!Pages.field(context, "version").equals(version(known))) {
        throw new PilotException(
            "These details have changed since the page was loaded, so nothing was saved. Load it again.");
      }
      office.riders().save(edited);
      String category =
          edited.category().isEmpty() ? "no category" : "category " + edited.category();
      office.trail().record(StaffRoutes.staff(context), "Details changed", known.id(), category);
    }
    requests.backToRider(context);
  }

  private static String version(Rider rider) {
    return Secrets.digest(rider.toString());
  }

  private void writeOff(Context context) {
    requests
        .desk(context)
        .writeOff(
            requests.rider(context).id(),
            DeskRequests.number(context.formParam("card"), "card's number"));
    requests.backToRider(context);
  }

  private void show(Context context) {
    Rider rider = requests.rider(context);
    Optional<Holding> card = office.cards().active(rider.id());
    List<Purchase> purchases =
        office.sales().of(rider.id()).stream().map(sale -> purchase(sale, card)).toList();
    Map<String, Object> model =
        new HashMap<>(new ProductOffers(new Till(office), office, rider).model());
    model.put("rider", rider);
    model.put("version", version(rider));
    model.put("until", rider.categoryUntil().equals(Rider.FOR_GOOD) ? "" : rider.categoryUntil());
    model.put("categories", requests.categories(rider.category()));
    model.put("hasCard", card.isPresent());
    model.put("cardNumber", card.map(Holding::number).orElse(0));
    model.put("blockable", card.filter(Holding::blockable).isPresent());
    model.put("hasLetter", card.filter(Holding::hasLetter).isPresent());
    model.put("gates", requests.jobs().trialGates());
    model.put("canTap", !requests.jobs().trialGates().isEmpty());
    model.put("purchases", purchases);
    model.put("hasPurchases", !purchases.isEmpty());
    model.put("owed", office.removedRides().areOwed(rider.id(), office.today()));
    model.put("doubt", office.otherClocks().doubt().orElse(""));
    model.put("mayExport", StaffRoutes.has(context, Role.SUPERVISOR));
    model.put("mayErase", StaffRoutes.has(context, Role.ADMINISTRATOR));
    pages.show(context, "rider", rider.name().isEmpty() ? rider.id() : rider.name(), model);
  }

  private Purchase purchase(Sale sale, Optional<Holding> card) {
    String correction =
        office
            .sales()
            .correctionOf(sale)
            .map(
                c ->
                    "%s of %s on %s by %s"
                        .formatted(
                            c.kind().label(),
                            new Money(c.amount(), sale.currency()),
                            c.day(),
                            c.clerk()))
            .orElse("");
    boolean standing = !sale.corrected() && !sale.expiry().isBefore(office.today());
    boolean lost =
        !sale.isPass() && sale.card() != 0 && sale.card() != office.cards().number(sale.rider());
    String alert = "";
    if (!sale.delivered()) {
      alert = "unfinished: top up";
    } else if (standing && lost) {
      alert = "unused rides lost with card " + sale.card();
    } else if (standing && sale.isPass() && waits(sale, card)) {
      alert = "waits for a top-up";
    }
    return new Purchase(
        sale,
        sale.wasFound() ? "unknown" : sale.paid().toString(),
        (sale.isPass() ? sale.firstDay() + " to " : "until ") + sale.expiry(),
        correction,
        alert,
        standing && !lost && !sale.wasFound());
  }

  private static boolean waits(Sale pass, Optional<Holding> card) {
    return card.flatMap(Holding::cardPass)
        .filter(held -> held.terms().expiry().isBefore(pass.expiry()))
        .isPresent();
  }
}
