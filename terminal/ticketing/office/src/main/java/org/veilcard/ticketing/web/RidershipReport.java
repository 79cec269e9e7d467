package org.veilcard.ticketing.web;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.veilcard.ticketing.fares.Listing;
import org.veilcard.ticketing.office.GateHealth;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.Reports;
import org.veilcard.ticketing.office.Reports.Days;
import org.veilcard.ticketing.office.Reports.HourTotal;

/** Entries by station and hour. */
final class RidershipReport implements DatedReport {
  private static final int BUSIEST = 10;

  private final Office office;

  RidershipReport(Office office) {
    this.office = office;
  }

  @Override
  public ReportPage page(Days days) {
    StationNames names = new StationNames(office);
    List<Reports.Entries> entries = office.reports().entries(days);
    List<HourTotal> totals = office.reports().entriesByHour(days);
    ReportPage page =
        new ReportPage("Entries by station and hour. A tap says where and when, and never who.");
    warnOfUnknownTaps(page, office, office.gateWatch().over(days), days);
    page.figure(totals.stream().mapToLong(HourTotal::entries).sum(), "entries")
        .figure(entries.stream().mapToLong(Reports.Entries::passes).sum(), "with a pass")
        .figure(entries.stream().mapToLong(Reports.Entries::rides).sum(), "with a ride")
        .figure(entries.stream().mapToLong(Reports.Entries::transfers).sum(), "free transfers");
    if (totals.isEmpty()) {
      page.table("Entries", export(days, ""), "No gate has reported an entry in these days.");
    } else {
      BarChart stations = byStation(totals, names);
      BarChart hours = byHour(totals);
      page.figure(stations.bars().get(0).label(), "busiest station")
          .figure(busiestHour(hours), "busiest hour")
          .bars("Busiest stations", stations)
          .columns("Entries by hour of the day", hours)
          .heat("By station and hour", HeatMap.of(totals, names::of));
    }
    Sheet refusals =
        Sheet.of(
            office.reports().outcomes(days).stream()
                .filter(total -> !total.outcome().opens())
                .toList(),
            total -> List.of(total.outcome().message(), total.taps()),
            "The gate said",
            "Taps");
    return page.table("Refused taps", refusals, "No tap was refused in these days.");
  }

  /** A gate that has not synced since these days began to pass may hold taps of them. */
  static void warnOfUnknownTaps(ReportPage page, Office office, List<GateHealth> gates, Days days) {
    List<String> silent =
        gates.stream()
            .filter(gate -> !gate.revoked())
            .filter(
                gate ->
                    gate.present()
                        .map(present -> present.backlog() > 0)
                        .orElseGet(
                            () ->
                                gate.lastSync()
                                    .map(
                                        time ->
                                            !time.atZone(office.clock().getZone())
                                                .toLocalDate()
                                                .isAfter(days.to()))
                                    .orElse(true)))
            .map(GateHealth::name)
            .toList();
    if (!silent.isEmpty()) {
      page.notice(
          "warn",
          "Entries may be missing.",
          "The latest taps of these gates are unknown: " + Listing.ofFirstFew(silent) + ".",
          "/gates");
    }
  }

  private static BarChart byStation(List<HourTotal> totals, StationNames names) {
    return BarChart.of(
        totals.stream()
            .collect(groupingBy(HourTotal::station, summingLong(HourTotal::entries)))
            .entrySet()
            .stream()
            .sorted(
                Map.Entry.<String, Long>comparingByValue(Comparator.reverseOrder())
                    .thenComparing(Map.Entry.comparingByKey()))
            .limit(BUSIEST)
            .map(station -> Map.entry(names.of(station.getKey()), station.getValue()))
            .toList());
  }

  static BarChart byHour(List<HourTotal> totals) {
    Map<Integer, Long> entries =
        totals.stream().collect(groupingBy(HourTotal::hour, summingLong(HourTotal::entries)));
    return BarChart.of(
        IntStream.range(0, 24)
            .mapToObj(hour -> Map.entry(Integer.toString(hour), entries.getOrDefault(hour, 0L)))
            .toList());
  }

  private static String busiestHour(BarChart hours) {
    int hour =
        IntStream.range(0, 24).filter(i -> hours.bars().get(i).peak()).findFirst().orElseThrow();
    return String.format(Locale.ROOT, "%02d:00–%02d:00", hour, hour + 1);
  }

  @Override
  public Sheet export(Days days, String table) {
    StationNames names = new StationNames(office);
    return Sheet.of(
        office.reports().entries(days),
        e ->
            List.of(
                e.day(),
                e.hour(),
                e.station(),
                names.of(e.station()),
                e.passes(),
                e.rides(),
                e.transfers()),
        "Day",
        "Hour",
        "Station",
        "Name",
        "Passes",
        "Rides",
        "Transfers");
  }
}
