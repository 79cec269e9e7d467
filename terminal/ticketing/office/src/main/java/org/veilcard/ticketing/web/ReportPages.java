package org.veilcard.ticketing.web;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.Reports.Days;

/** Serves the reports on a range of days, each as a page and as CSV. */
final class ReportPages {
  private static final int DEFAULT_DAYS = 28;

  private final Office office;
  private final Pages pages;

  ReportPages(Office office, Pages pages) {
    this.office = office;
    this.pages = pages;
  }

  void register(RoutesConfig routes) {
    serve(routes, "ridership", "Ridership", new RidershipReport(office));
    serve(routes, "sales", "Sales", new SalesReport(office));
    serve(routes, "gates", "Gates", new GatesReport(office));
    serve(routes, "double-spends", "Double spends", new DoubleSpendsReport(office));
  }

  private void serve(RoutesConfig routes, String name, String title, DatedReport report) {
    routes.get(
        "/" + name,
        context -> {
          Days days = days(context);
          Map<String, Object> model = report.page(days).model();
          model.put("days", days);
          model.put("report", name);
          model.put("ranges", usualRanges(name, days));
          pages.show(context, "report", title, model);
        });
    routes.get(
        "/" + name + ".csv",
        context -> {
          Days days = days(context);
          Sheet sheet =
              report.export(days, Objects.requireNonNullElse(context.queryParam("by"), ""));
          context
              .result(sheet.csv())
              .contentType("text/csv; charset=utf-8")
              .header(
                  "Content-Disposition",
                  "attachment; filename=%s_%s_%s.csv".formatted(name, days.from(), days.to()));
        });
  }

  private Days days(Context context) {
    LocalDate to = Pages.date(context.queryParam("to"), office.today());
    LocalDate from = Pages.date(context.queryParam("from"), to.minusDays(DEFAULT_DAYS - 1));
    if (from.isAfter(to)) {
      throw new PilotException("The first day, " + from + ", is after the last, " + to + ".");
    }
    return new Days(from, to);
  }

  private List<Pages.Link> usualRanges(String report, Days shown) {
    LocalDate today = office.today();
    LocalDate first = today.withDayOfMonth(1);
    return List.of(
            Map.entry("Today", new Days(today, today)),
            Map.entry("Yesterday", new Days(today.minusDays(1), today.minusDays(1))),
            Map.entry("7 days", new Days(today.minusDays(6), today)),
            Map.entry("This month", new Days(first, today)),
            Map.entry("Last month", new Days(first.minusMonths(1), first.minusDays(1))),
            Map.entry("This year", new Days(today.withDayOfYear(1), today)))
        .stream()
        .map(
            range ->
                new Pages.Link(
                    "/%s?from=%s&to=%s"
                        .formatted(report, range.getValue().from(), range.getValue().to()),
                    range.getKey(),
                    range.getValue().equals(shown)))
        .toList();
  }
}
