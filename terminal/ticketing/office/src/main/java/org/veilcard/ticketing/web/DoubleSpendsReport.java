package org.veilcard.ticketing.web;

import java.util.List;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.Reports.Days;
import org.veilcard.ticketing.office.Reports.Spend;

/** The rides that were spent again in some days, each beside its first use. */
final class DoubleSpendsReport implements DatedReport {
  private final Office office;

  DoubleSpendsReport(Office office) {
    this.office = office;
  }

  @Override
  public ReportPage page(Days days) {
    List<Spend> spends = office.reports().doubleSpends(days);
    return new ReportPage(
            "A ride that was spent twice comes from a copied chip. It shows where, and not whose. Its first use is listed even if it lies before these days.")
        .figure(spends.stream().map(Spend::token).distinct().count(), "spent more than once")
        .figure(spends.stream().filter(Spend::unpaid).count(), "unpaid entries")
        .table("Uses", sheet(spends), "No ride was spent again in these days.");
  }

  @Override
  public Sheet export(Days days, String table) {
    return sheet(office.reports().doubleSpends(days));
  }

  private Sheet sheet(List<Spend> spends) {
    StationNames names = new StationNames(office);
    return Sheet.of(
        spends,
        s ->
            List.of(
                s.token(),
                GatesReport.MINUTE.format(s.day().atTime(s.hour(), s.minute())),
                names.of(s.station()),
                s.gate(),
                s.unpaid() ? new Sheet.Alert("unpaid") : "paid"),
        "Token",
        "Time",
        "Station",
        "Gate",
        "Use");
  }
}
