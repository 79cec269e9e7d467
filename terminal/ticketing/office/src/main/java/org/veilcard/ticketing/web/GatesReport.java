package org.veilcard.ticketing.web;

import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.function.ToLongFunction;
import org.veilcard.ticketing.office.GateHealth;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.Reports.Days;
import org.veilcard.ticketing.office.TapCounts;

/** The health of the gates. */
final class GatesReport implements DatedReport {
  static final DateTimeFormatter MINUTE =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT);

  /** More notices than this would push everything else off the page. */
  private static final int MAX_NOTICES = 8;

  private final Office office;

  GatesReport(Office office) {
    this.office = office;
  }

  @Override
  public ReportPage page(Days days) {
    List<GateHealth> gates = office.gateWatch().over(days);
    ReportPage page =
        new ReportPage(
            "A gate is judged by its latest taps in these days. Of an offline gate, only the taps up to its last sync are known.");
    noteAiling(page, gates, new StationNames(office), "");
    return page.figure(gates.stream().filter(gate -> !gate.revoked()).count(), "gates")
        .figure(gates.stream().filter(GateHealth::ails).count(), "need attention")
        .table(
            "All gates",
            sheet(gates),
            "There are no gates. Add one with: veilcard pilot gates add");
  }

  static void noteAiling(ReportPage page, List<GateHealth> gates, StationNames names, String path) {
    List<GateHealth> ailing = gates.stream().filter(GateHealth::ails).toList();
    for (GateHealth gate : ailing.stream().limit(MAX_NOTICES).toList()) {
      page.notice(
          "bad",
          "Gate %s at %s: %s.".formatted(gate.name(), names.of(gate.station()), gate.state()),
          gate.ailments().get(0).kind().advice(),
          path);
    }
    if (ailing.size() > MAX_NOTICES) {
      page.notice(
          "bad", "More gates need attention: " + (ailing.size() - MAX_NOTICES) + ".", "", path);
    }
  }

  @Override
  public Sheet export(Days days, String table) {
    return sheet(office.gateWatch().over(days));
  }

  private Sheet sheet(List<GateHealth> gates) {
    StationNames names = new StationNames(office);
    return Sheet.of(
        gates,
        g ->
            List.of(
                g.name(),
                names.of(g.station()),
                g.ails() ? new Sheet.Alert(g.state()) : g.state(),
                g.lastSync()
                    .map(time -> MINUTE.format(time.atZone(office.clock().getZone())))
                    .orElse("never"),
                g.present().<Object>map(GateHealth.Present::backlog).orElse(Sheet.UNKNOWN),
                g.present().<Object>map(GateHealth.Present::clockOffset).orElse(Sheet.UNKNOWN),
                count(g, TapCounts::taps),
                count(g, TapCounts::torn),
                count(g, TapCounts::held),
                count(g, TapCounts::refused),
                count(g, TapCounts::retried)),
        "Gate",
        "Station",
        "State",
        "Last sync",
        "Waiting",
        "Clock ahead, s",
        "Taps",
        "Torn",
        "Held",
        "Refused",
        "Retried");
  }

  private static Object count(GateHealth gate, ToLongFunction<TapCounts> which) {
    return gate.lastSync().isEmpty() ? Sheet.UNKNOWN : which.applyAsLong(gate.counts());
  }
}
