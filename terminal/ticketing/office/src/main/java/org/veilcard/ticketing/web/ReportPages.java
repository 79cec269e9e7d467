package org.veilcard.ticketing.web;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.text.NumberFormat;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.fares.Money;
import org.veilcard.ticketing.fares.Station;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.Reports;
import org.veilcard.ticketing.office.Reports.Days;
import org.veilcard.ticketing.sync.Outcome;

/** The back office's four reports, each as a page and as CSV. */
final class ReportPages {
  private static final int DEFAULT_DAYS = 28;
  private static final DateTimeFormatter MINUTE =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT);

  record Figure(String value, String label) {}

  private final Office office;
  private final Reports reports;
  private final Pages pages;

  ReportPages(Office office, Pages pages) {
    this.office = office;
    this.pages = pages;
    reports = office.reports();
  }

  void register(RoutesConfig routes) {
    routes.get("/", context -> context.redirect("/ridership", HttpStatus.SEE_OTHER));
    report(routes, "ridership", "Ridership", this::ridership, this::entries);
    report(routes, "sales", "Sales", this::sales, days -> takings(reports.takings(days)));
    report(routes, "gates", "Gates", this::gates, days -> health(reports.health(days)));
    report(
        routes,
        "double-spends",
        "Double spends",
        this::doubleSpends,
        days -> spends(reports.doubleSpends(days)));
  }

  private void report(
      RoutesConfig routes,
      String name,
      String title,
      Function<Days, Map<String, ?>> page,
      Function<Days, Sheet> export) {
    routes.get(
        "/" + name,
        context -> {
          Days days = days(context);
          Map<String, Object> model = new HashMap<>(page.apply(days));
          model.put("days", days);
          model.put("report", name);
          pages.show(context, "report", title, model);
        });
    routes.get(
        "/" + name + ".csv",
        context ->
            context
                .result(export.apply(days(context)).csv())
                .contentType("text/csv; charset=utf-8")
                .header("Content-Disposition", "attachment; filename=" + name + ".csv"));
  }

  private Days days(Context context) {
    LocalDate to = Pages.date(context.queryParam("to"), office.today());
    LocalDate from = Pages.date(context.queryParam("from"), to.minusDays(DEFAULT_DAYS - 1));
    if (from.isAfter(to)) {
      throw new PilotException("The first day, " + from + ", is after the last, " + to + ".");
    }
    return new Days(from, to);
  }

  private Map<String, ?> ridership(Days days) {
    List<Reports.OutcomeTotal> outcomes = reports.outcomes(days);
    Map<Outcome, Long> taps = new EnumMap<>(Outcome.class);
    outcomes.forEach(total -> taps.put(total.outcome(), total.taps()));
    long passes = taps.getOrDefault(Outcome.PASS, 0L);
    long rides = taps.getOrDefault(Outcome.RIDE, 0L);
    Sheet refusals =
        Sheet.of(
            outcomes.stream().filter(total -> !total.outcome().opens()).toList(),
            total -> List.of(total.outcome().message(), total.taps()),
            "The gate said",
            "Taps");
    return Map.of(
        "about", "Entries by station and hour. A tap says where and when, and never who.",
        "figures",
            List.of(
                figure(passes + rides, "entries"),
                figure(passes, "with a pass"),
                figure(rides, "with a ride")),
        "heat", HeatMap.of(reports.entriesByHour(days), stationNames()),
        "table", refusals.view("No tap was refused in these days."));
  }

  private Sheet entries(Days days) {
    UnaryOperator<String> names = stationNames();
    return Sheet.of(
        reports.entries(days),
        e ->
            List.of(
                e.day(), e.hour(), e.station(), names.apply(e.station()), e.passes(), e.rides()),
        "Day",
        "Hour",
        "Station",
        "Name",
        "Passes",
        "Rides");
  }

  private Map<String, ?> sales(Days days) {
    List<Reports.Takings> takings = reports.takings(days);
    Map<String, Long> totals = new TreeMap<>();
    takings.forEach(t -> totals.merge(t.currency(), t.total(), Long::sum));
    List<Figure> figures = new ArrayList<>();
    figures.add(figure(takings.stream().mapToLong(Reports.Takings::sold).sum(), "sales"));
    totals.forEach((currency, total) -> figures.add(takenFigure(new Money(total, currency))));
    figures.add(
        figure(takings.stream().mapToLong(Reports.Takings::unfinished).sum(), "unfinished"));
    return Map.of(
        "about",
        "An unfinished sale is delivered when its card next lies on a desk.",
        "figures",
        figures,
        "table",
        takings(takings).view("Nothing was sold in these days."));
  }

  private static Sheet takings(List<Reports.Takings> takings) {
    return Sheet.of(
        takings,
        t ->
            List.of(
                t.day(), t.product(), t.sold(), t.unfinished(), t.amount().amount(), t.currency()),
        "Day",
        "Product",
        "Sales",
        "Unfinished",
        "Amount",
        "Currency");
  }

  private Map<String, ?> gates(Days days) {
    Instant now = office.clock().instant();
    Predicate<Reports.Health> ails = gate -> !gate.revoked() && gate.problem(now).isPresent();
    List<Reports.Health> gates =
        reports.health(days).stream().sorted(Comparator.comparing(ails.negate()::test)).toList();
    long ailing = gates.stream().filter(ails).count();
    return Map.of(
        "about",
            "Many torn taps point to a badly placed reader; many held cards, to riders who need a top-up.",
        "figures", List.of(figure(gates.size(), "gates"), figure(ailing, "need attention")),
        "table", health(gates).view("There are no gates. Add one with: veilcard pilot gates add"));
  }

  private Sheet health(List<Reports.Health> gates) {
    UnaryOperator<String> names = stationNames();
    Clock clock = office.clock();
    return Sheet.of(
        gates,
        g ->
            List.of(
                g.name(),
                names.apply(g.station()),
                g.problem(clock.instant()).<Object>map(Sheet.Alert::new).orElse("ok"),
                g.lastSync() == 0
                    ? ""
                    : MINUTE.format(Instant.ofEpochSecond(g.lastSync()).atZone(clock.getZone())),
                g.backlog(),
                g.clockOffset(),
                g.taps(),
                g.torn(),
                g.held()),
        "Gate",
        "Station",
        "State",
        "Last sync",
        "Waiting",
        "Clock ahead, s",
        "Taps",
        "Torn",
        "Held");
  }

  private Map<String, ?> doubleSpends(Days days) {
    List<Reports.Spend> spends = reports.doubleSpends(days);
    long tokens = spends.stream().map(Reports.Spend::token).distinct().count();
    return Map.of(
        "about",
            "A ride that was spent twice comes from a copied chip. It shows where, and not whose.",
        "figures",
            List.of(
                figure(tokens, "spent more than once"),
                figure(spends.size() - tokens, "unpaid entries")),
        "table", spends(spends).view("No ride was spent twice in these days."));
  }

  private Sheet spends(List<Reports.Spend> spends) {
    UnaryOperator<String> names = stationNames();
    return Sheet.of(
        spends,
        s ->
            List.of(
                s.token(),
                MINUTE.format(s.day().atTime(s.hour(), s.minute())),
                names.apply(s.station()),
                s.gate()),
        "Token",
        "Time",
        "Station",
        "Gate");
  }

  private UnaryOperator<String> stationNames() {
    Map<String, String> names =
        office.tariff().stations().stream().collect(Collectors.toMap(Station::id, Station::name));
    return id -> names.getOrDefault(id, id);
  }

  private static Figure takenFigure(Money price) {
    NumberFormat grouped = NumberFormat.getNumberInstance(Locale.ROOT);
    grouped.setMinimumFractionDigits(price.amount().scale());
    return new Figure(grouped.format(price.amount()) + " " + price.currency(), "taken");
  }

  private static Figure figure(long value, String label) {
    return new Figure(String.format(Locale.ROOT, "%,d", value), label);
  }
}
