package org.veilcard.ticketing.web;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.desk.Appraisal;
import org.veilcard.ticketing.desk.Desk;
import org.veilcard.ticketing.office.Correction;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.Payment;
import org.veilcard.ticketing.office.Role;
import org.veilcard.ticketing.office.Sale;

/** The page of one sale, on which it is voided, refunded or exchanged. */
final class CorrectionPages {
  static final String SALE = DeskRequests.RIDER + "/sales/{line}";

  private static final int MAX_REASON = 200;

  private final Office office;
  private final DeskRequests requests;
  private final Pages pages;

  CorrectionPages(Office office, DeskRequests requests, Pages pages) {
    this.office = office;
    this.requests = requests;
    this.pages = pages;
  }

  void register(RoutesConfig routes) {
    StaffRoutes clerks = new StaffRoutes(routes, Role.CLERK);
    clerks.get(SALE, this::show);
    clerks.post(SALE + "/void", this::voidSale);
    StaffRoutes supervisors = new StaffRoutes(routes, Role.SUPERVISOR);
    supervisors.post(SALE + "/count", this::count);
    supervisors.post(SALE + "/refund", this::refund);
  }

  static Sale sale(Office office, Context context) {
    int line = DeskRequests.number(context.pathParam("line"), "sale's number");
    return office.sales().of(office.riders().get(context.pathParam("rider")).id()).stream()
        .filter(sale -> sale.line() == line)
        .findFirst()
        .orElseThrow(() -> new PilotException("There is no such sale."));
  }

  private static String pathOf(Sale sale) {
    return DeskRequests.pathOf(sale.rider()) + "/sales/" + sale.line();
  }

  private void show(Context context) {
    Sale sale = sale(office, context);
    Optional<Appraisal> refund = appraisal(context, sale, Correction.Kind.REFUND);
    Optional<Appraisal> credit = appraisal(context, sale, Correction.Kind.EXCHANGE);
    boolean supervises = StaffRoutes.has(context, Role.SUPERVISOR);
    Map<String, Object> model =
        new HashMap<>(
            new ProductOffers(SalePages.till(office, credit), office, requests.rider(context))
                .model());
    model.put("sale", sale);
    model.put("path", pathOf(sale));
    model.put("payments", ProductOffers.payments(sale.payment()));
    model.put(
        "mayVoid",
        sale.day().equals(office.today()) && (supervises || isInOwnShift(context, sale)));
    model.put("supervises", supervises);
    model.put("mustCount", !sale.isPass() && refund.isEmpty());
    model.put("refund", refund.isPresent() ? refund.get() : false);
    model.put("credit", credit.isPresent() ? credit.get() : false);
    model.put("spent", sale.isPass() && refund.isEmpty());
    pages.show(context, "correction", "Correct a sale", model);
  }

  /** A count of rides comes with the address. The card is counted again before any money moves. */
  private Optional<Appraisal> appraisal(Context context, Sale sale, Correction.Kind kind) {
    Optional<Appraisal> worth =
        sale.isPass()
            ? Optional.of(Appraisal.ofPass(sale, kind, office.today()))
            : Optional.ofNullable(context.queryParam("unused"))
                .map(text -> new Appraisal(sale, kind, DeskRequests.number(text, "count")));
    return worth.filter(value -> value.unused() > 0).map(value -> value.checked(office.today()));
  }

  private boolean isInOwnShift(Context context, Sale sale) {
    return office
        .shifts()
        .inProgress(StaffRoutes.staff(context))
        .filter(shift -> shift.id().equals(sale.shift()))
        .isPresent();
  }

  private void count(Context context) {
    Sale sale = sale(office, context);
    Desk desk = requests.desk(context);
    requests.start(
        context,
        sale.rider(),
        "Counting rides",
        news ->
            DeskJobs.Ending.leadingTo(
                pathOf(sale)
                    + "?unused="
                    + desk.appraise(sale, Correction.Kind.REFUND, news).unused()));
  }

  /** Money goes back the way it came. */
  private void voidSale(Context context) {
    Sale sale = sale(office, context);
    if (!isInOwnShift(context, sale)) {
      StaffRoutes.require(context, Role.SUPERVISOR);
    }
    takeBack(
        context,
        Appraisal.whole(sale),
        Payment.parse(sale.payment().isEmpty() ? Payment.CASH.name() : sale.payment()));
  }

  private void refund(Context context) {
    int unused = DeskRequests.number(context.formParam("unused"), "count");
    takeBack(
        context,
        new Appraisal(sale(office, context), Correction.Kind.REFUND, unused),
        Payment.parse(Pages.field(context, "payment")));
  }

  private void takeBack(Context context, Appraisal seen, Payment payment) {
    String reason = Pages.field(context, "reason");
    if (reason.isEmpty() || reason.length() > MAX_REASON || reason.indexOf(0) >= 0) {
      throw new PilotException("Give a reason, of up to " + MAX_REASON + " characters.");
    }
    Desk desk = requests.desk(context);
    requests.start(
        context,
        seen.sale().rider(),
        seen.kind().label(),
        news -> DeskJobs.Ending.of(desk.takeBack(seen, reason, payment, news)));
  }
}
