package org.veilcard.ticketing.web;

import io.javalin.config.RoutesConfig;
import java.time.LocalDate;
import java.util.List;
import org.veilcard.ticketing.fares.Listing;
import org.veilcard.ticketing.fares.Station;
import org.veilcard.ticketing.fares.Tariff;
import org.veilcard.ticketing.fares.TariffWarnings;
import org.veilcard.ticketing.fares.TransferRule;
import org.veilcard.ticketing.office.GateHealth;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.Reports;
import org.veilcard.ticketing.office.Reports.Days;
import org.veilcard.ticketing.office.Takings;
import org.veilcard.ticketing.office.Tariffs;

/** The pages about the present: what needs attention today, and the tariff in force. */
final class OverviewPages {
  static final String TARIFF = "/tariff";

  private static final int DAYS_OF_DOUBLE_SPENDS = 7;

  private final Office office;
  private final Pages pages;

  OverviewPages(Office office, Pages pages) {
    this.office = office;
    this.pages = pages;
  }

  void register(RoutesConfig routes) {
    routes.get("/", context -> pages.show(context, "report", "Today", today().model()));
    routes.get(TARIFF, context -> pages.show(context, "report", "Tariff", tariff().model()));
  }

  private ReportPage today() {
    LocalDate today = office.today();
    Days days = new Days(today, today);
    List<GateHealth> gates = office.gateWatch().now();
    ReportPage page = new ReportPage(today + ", as far as the gates have reported.");
    GatesReport.noteAiling(page, gates, new StationNames(office), "/gates");
    noteStationsWithoutProduct(page);
    noteDoubleSpends(page, today);
    long working = gates.stream().filter(gate -> !gate.revoked()).count();
    long ailing = gates.stream().filter(GateHealth::ails).count();
    if (working == 0) {
      page.notice("warn", "There are no gates.", "Add one with: veilcard pilot gates add", "");
    } else if (ailing == 0) {
      page.notice("good", "No gate needs attention.", "", "");
    }

    List<Reports.HourTotal> entries = office.reports().entriesByHour(days);
    List<Takings> takings = office.reports().takings(days);
    boolean complete =
        gates.stream().allMatch(gate -> gate.revoked() || gate.present().isPresent());
    page.figure(ailing + " of " + working, "gates need attention")
        .figure(
            entries.stream().mapToLong(Reports.HourTotal::entries).sum(),
            complete ? "entries" : "entries, and an unknown number at offline gates")
        .figure(takings.stream().mapToLong(Takings::sales).sum(), "sales");
    Takings.totals(takings).forEach(total -> page.figure(total.net(), "taken, net"));
    return entries.isEmpty()
        ? page
        : page.columns("Entries by hour", RidershipReport.byHour(entries));
  }

  private void noteStationsWithoutProduct(ReportPage page) {
    List<Station> stations =
        office
            .tariffs()
            .load()
            .inForce()
            .map(version -> new TariffWarnings(version.tariff()).stationsWithoutProduct())
            .orElse(List.of());
    if (!stations.isEmpty()) {
      page.notice(
          "warn",
          "No product is valid at these stations:",
          Listing.ofStations(stations) + ".",
          TARIFF);
    }
  }

  private void noteDoubleSpends(ReportPage page, LocalDate today) {
    Days week = new Days(today.minusDays(DAYS_OF_DOUBLE_SPENDS - 1), today);
    long unpaid =
        office.reports().doubleSpends(week).stream().filter(Reports.Spend::unpaid).count();
    if (unpaid > 0) {
      page.notice(
          "warn",
          "Rides were spent twice.",
          "Unpaid entries in the last " + DAYS_OF_DOUBLE_SPENDS + " days: " + unpaid + ".",
          "/double-spends?from=" + week.from());
    }
  }

  private ReportPage tariff() {
    Tariffs.Standing standing = office.tariffs().load();
    ReportPage page =
        new ReportPage(
            standing
                .inForce()
                .map(
                    v ->
                        "Version %d, in force since %s. To change it, edit its files and run: veilcard pilot check"
                            .formatted(
                                v.number(),
                                GatesReport.MINUTE.format(
                                    v.since().atZone(office.clock().getZone()))))
                .orElse("No tariff is in force, so nothing can be sold."));
    standing.errors().forEach(error -> page.notice("bad", "Error:", error, ""));
    standing
        .objections()
        .forEach(
            objection ->
                page.notice(
                    "bad",
                    "Objection:",
                    objection + " If you mean it, run: veilcard pilot check --accept",
                    ""));
    standing.inForce().ifPresent(version -> describe(page, version.tariff()));
    return page;
  }

  private static void describe(ReportPage page, Tariff tariff) {
    new TariffWarnings(tariff).all().forEach(warning -> page.notice("warn", "", warning, ""));
    page.table(
            "Products",
            Sheet.of(
                tariff.products(),
                p ->
                    List.of(
                        p.name(),
                        p.id(),
                        p.ticket(),
                        p.area().summary(),
                        p.isForAll() ? "everyone" : p.category(),
                        p.price().amount(),
                        p.price().currency()),
                "Product",
                "Id",
                "Ticket",
                "Valid in",
                "For",
                "Price",
                "Currency"),
            "")
        .table(
            "Free transfers",
            Sheet.of(
                tariff.transfers(),
                t ->
                    List.of(
                        t.ride().summary(),
                        t.to().summary(),
                        t.count() == TransferRule.UNLIMITED ? "any number" : t.count(),
                        t.minutes()),
                "After a ride for",
                "Into",
                "Transfers",
                "Within minutes"),
            "There are none: each entry takes a ride.")
        .table(
            "Stations",
            Sheet.of(
                tariff.stations(),
                s -> List.of(s.name(), s.id(), String.join(", ", s.zones())),
                "Station",
                "Id",
                "Zones"),
            "");
  }
}
