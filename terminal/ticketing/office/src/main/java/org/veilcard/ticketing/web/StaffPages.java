package org.veilcard.ticketing.web;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.time.Instant;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.Reports;
import org.veilcard.ticketing.office.Role;
import org.veilcard.ticketing.office.Staff;

/** The accounts, for administrators, and the audit trail, for supervisors. */
final class StaffPages {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT);
  private static final int DAYS_SHOWN = 7;

  record RoleChoice(Role role, boolean chosen) {}

  record Row(Staff.Account account, List<RoleChoice> roles, boolean self) {}

  private final Office office;
  private final Pages pages;

  StaffPages(Office office, Pages pages) {
    this.office = office;
    this.pages = pages;
  }

  void register(RoutesConfig routes) {
    StaffRoutes supervisors = new StaffRoutes(routes, Role.SUPERVISOR);
    supervisors.get("/audit", this::showTrail);
    supervisors.get("/audit.csv", this::exportTrail);
    StaffRoutes administrators = new StaffRoutes(routes, Role.ADMINISTRATOR);
    administrators.get("/staff", this::showAccounts);
    administrators.post("/staff/add", this::add);
    administrators.post("/staff/role", this::setRole);
    administrators.post("/staff/remove", this::remove);
  }

  static String time(Office office, long seconds) {
    return TIME.format(Instant.ofEpochSecond(seconds).atZone(office.clock().getZone()));
  }

  private Reports.Days days(Context context) {
    LocalDate to = Pages.date(context.queryParam("to"), office.today());
    return new Reports.Days(
        Pages.date(context.queryParam("from"), to.minusDays(DAYS_SHOWN - 1)), to);
  }

  private Sheet trail(Reports.Days days) {
    return Sheet.of(
        office.trail().between(days.from(), days.to()),
        entry ->
            List.of(
                time(office, entry.time()),
                entry.actor(),
                entry.action(),
                entry.rider(),
                entry.detail()),
        "Time",
        "Who",
        "Action",
        "Rider",
        "Detail");
  }

  private void showTrail(Context context) {
    Reports.Days days = days(context);
    pages.show(
        context,
        "audit",
        "Audit trail",
        Map.of("days", days, "table", trail(days).view("Nothing was done in these days.")));
  }

  private void exportTrail(Context context) {
    context
        .header("Content-Disposition", "attachment; filename=\"audit.csv\"")
        .contentType("text/csv; charset=utf-8")
        .result(trail(days(context)).csv());
  }

  private void showAccounts(Context context) {
    List<Row> rows =
        office.staff().accounts().stream()
            .map(
                account ->
                    new Row(
                        account,
                        roles(account.role()),
                        account.name().equals(StaffRoutes.staff(context))))
            .toList();
    pages.show(context, "staff", "Staff", Map.of("accounts", rows, "roles", roles(Role.CLERK)));
  }

  private static List<RoleChoice> roles(Role chosen) {
    return Arrays.stream(Role.values()).map(role -> new RoleChoice(role, role == chosen)).toList();
  }

  /** A name that exists gets a new password, and keeps its role. */
  private void add(Context context) {
    String name = Pages.field(context, "name");
    Role role =
        office
            .staff()
            .account(name)
            .map(Staff.Account::role)
            .orElse(Role.parse(Pages.field(context, "role")));
    office
        .staff()
        .setPassword(name, Objects.requireNonNullElse(context.formParam("password"), ""), role);
    done(context, "Password set", name + ", " + role);
  }

  private void setRole(Context context) {
    String name = someoneElse(context);
    Role role = Role.parse(Pages.field(context, "role"));
    office.staff().setRole(name, role);
    done(context, "Role changed", name + ", " + role);
  }

  private void remove(Context context) {
    String name = someoneElse(context);
    office.staff().remove(name);
    done(context, "Account removed", name);
  }

  /** So that an administrator is always left. */
  private static String someoneElse(Context context) {
    String name = Pages.field(context, "name");
    if (name.equals(StaffRoutes.staff(context))) {
      throw new PilotException("Another administrator has to do that for your own account.");
    }
    return name;
  }

  private void done(Context context, String action, String detail) {
    office.trail().record(StaffRoutes.staff(context), action, detail);
    context.redirect("/staff", HttpStatus.SEE_OTHER);
  }
}
