package org.veilcard.ticketing.web;

import static java.util.stream.Collectors.joining;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.fares.Money;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.Role;
import org.veilcard.ticketing.office.Shifts;

/** Cashing up. A clerk sees their own shifts, and a supervisor everyone's. */
final class ShiftPages {
  private static final Duration LISTED = Duration.ofDays(92);

  record Row(
      String id, String clerk, String opened, String closed, String takings, String difference) {}

  record Line(
      String key,
      String payment,
      Money sold,
      Money returned,
      Money expected,
      Money counted,
      Money difference) {}

  private final Office office;
  private final Pages pages;

  ShiftPages(Office office, Pages pages) {
    this.office = office;
    this.pages = pages;
  }

  void register(RoutesConfig routes) {
    StaffRoutes clerks = new StaffRoutes(routes, Role.CLERK);
    clerks.get("/shifts", this::list);
    clerks.get("/shifts/{shift}", this::show);
    clerks.post("/shifts/{shift}", this::cashUp);
  }

  private static boolean maySee(Context context, Shifts.Shift shift) {
    return shift.clerk().equals(StaffRoutes.staff(context))
        || StaffRoutes.has(context, Role.SUPERVISOR);
  }

  private Shifts.Shift shift(Context context) {
    Shifts.Shift shift = office.shifts().get(context.pathParam("shift"));
    if (!maySee(context, shift)) {
      StaffRoutes.require(context, Role.SUPERVISOR);
    }
    return shift;
  }

  private void list(Context context) {
    List<Row> rows =
        office.shifts().since(office.clock().instant().minus(LISTED)).stream()
            .filter(shift -> maySee(context, shift))
            .map(this::row)
            .toList();
    pages.show(context, "shifts", "Shifts", Map.of("shifts", rows, "any", !rows.isEmpty()));
  }

  private Row row(Shifts.Shift shift) {
    List<Shifts.Total> totals = office.shifts().totals(shift);
    boolean open = shift.closed() == 0;
    return new Row(
        shift.id(),
        shift.clerk(),
        StaffPages.time(office, shift.opened()),
        open ? "" : StaffPages.time(office, shift.closed()),
        totals.stream().map(t -> t.payment().label() + " " + t.expected()).collect(joining(", ")),
        totals.stream()
            .filter(t -> !open && t.difference().minorUnits() != 0)
            .map(t -> t.payment().label() + " " + t.difference())
            .collect(joining(", ")));
  }

  private void show(Context context) {
    Shifts.Shift shift = shift(context);
    List<Shifts.Total> totals = office.shifts().totals(shift);
    List<Line> lines =
        totals.stream()
            .map(
                t ->
                    new Line(
                        t.key(),
                        t.payment().label(),
                        new Money(t.sold(), t.currency()),
                        new Money(t.returned(), t.currency()),
                        t.expected(),
                        new Money(t.counted(), t.currency()),
                        t.difference()))
            .toList();
    pages.show(
        context,
        "shift",
        "Shift of " + shift.clerk(),
        Map.of("shift", row(shift), "lines", lines, "version", version(totals)));
  }

  private static String version(List<Shifts.Total> totals) {
    return Secrets.digest(
        totals.stream()
            .map(t -> t.key() + " " + t.sold() + " " + t.returned())
            .collect(joining("\n")));
  }

  private void cashUp(Context context) {
    Shifts.Shift shift = shift(context);
    List<Shifts.Total> totals = office.shifts().totals(shift);
    if (!Pages.field(context, "version").equals(version(totals))) {
      throw new PilotException(
          "This shift has had another sale or refund. Load the page, and count again.");
    }
    List<Shifts.Total> counted =
        totals.stream()
            .map(
                t ->
                    new Shifts.Total(
                        t.payment(),
                        t.currency(),
                        t.sold(),
                        t.returned(),
                        minorUnits(Pages.field(context, t.key()), t.currency())))
            .toList();
    office.shifts().cashUp(shift, counted);
    Row row = row(office.shifts().get(shift.id()));
    String difference =
        row.difference().isEmpty() ? "no difference" : "difference: " + row.difference();
    office
        .trail()
        .record(StaffRoutes.staff(context), "Cashed up", shift.clerk() + ", " + difference);
    context.redirect("/shifts/" + shift.id(), HttpStatus.SEE_OTHER);
  }

  /** A browser sends a number with a point, however it was typed. */
  private static long minorUnits(String text, String currency) {
    int decimals = new Money(0, currency).amount().scale();
    if (!text.matches("-?\\d{1,12}(\\.\\d{0," + decimals + "}0{0,9})?")) {
      throw new PilotException("\"" + text + "\" is not an amount in " + currency + ".");
    }
    return new BigDecimal(text).movePointRight(decimals).longValueExact();
  }
}
