package org.veilcard.ticketing.simulation;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import org.veilcard.ticketing.fares.Product;
import org.veilcard.ticketing.fares.Station;
import org.veilcard.ticketing.office.Reports;
import org.veilcard.ticketing.sync.Outcome;

/** What really happened, as riders saw it, and how the back office's records differ from that. */
final class RunTally {
  /** Things that a run counts. Any of the first six is a failure. */
  enum Count {
    WRONGLY_ADMITTED,
    WRONGLY_REFUSED,
    WRONG_MESSAGES,
    LOST_RECORDS,
    SURPLUS_RECORDS,
    WRONG_BALANCES,
    TAPS,
    ADMITTED,
    TRANSFERS,
    INSPECTIONS,
    INSPECTED_WITHOUT_TICKET,
    HELD_TAPS,
    TORN_TAPS,
    ACKNOWLEDGEMENT_TEARS,
    RETRIES_AT_ANOTHER_GATE,
    PASSBACKS,
    GATE_CRASHES,
    OFFLINE_GATE_DAYS,
    LOST_CARDS,
    LOST_CARDS_ADMITTED_BEFORE_SYNC,
    CLONES_ADMITTED,
    DOUBLE_SPENDS,
    DOUBLE_SPENDS_FOUND,
    SALES,
    TORN_SALES,
    REFUNDS,
    VOIDS,
    EXCHANGES,
    FORMS_SENT_TWICE,
    STALE_PAGES,
    WRONG_CARDS,
    WRONG_CLOCKS,
    RESTORES;

    boolean isFailure() {
      return compareTo(WRONG_BALANCES) <= 0;
    }
  }

  final TapTimes tapTimes = new TapTimes();

  private final Map<Count, Long> counts = new EnumMap<>(Count.class);
  private final Map<String, Long> expectedRecords = new HashMap<>();
  private final Map<String, Long> gaps = new TreeMap<>();
  private final List<Double> passSales = new ArrayList<>();
  private double deskMilliseconds;
  private double rideSaleSeconds;

  void add(Count count) {
    add(count, 1);
  }

  private void add(Count count, long amount) {
    counts.merge(count, amount, Long::sum);
  }

  long get(Count count) {
    return counts.getOrDefault(count, 0L);
  }

  void entered(LocalDate day, Station station, Outcome kind) {
    add(Count.ADMITTED);
    if (kind == Outcome.TRANSFER) {
      add(Count.TRANSFERS);
    }
    String key = kind == Outcome.TRANSFER ? kind.name() : entryKey(day, station.id(), kind);
    expectedRecords.merge(key, 1L, Long::sum);
  }

  void refused(Outcome outcome) {
    expectedRecords.merge(outcome.name(), 1L, Long::sum);
  }

  void sold(LocalDate day, Product product) {
    add(Count.SALES);
    expectedRecords.merge(saleKey(day, product.id()), 1L, Long::sum);
  }

  void timeDesk(double milliseconds) {
    deskMilliseconds += milliseconds;
  }

  /** Notes the time of a whole visit in which a pass was sold, and nothing went wrong. */
  void timePassSale(double milliseconds) {
    passSales.add(milliseconds);
  }

  OptionalDouble medianPassSale() {
    return TapTimes.median(passSales);
  }

  /** Notes that so much of the desk's time went into selling rides. */
  void attributeToRides(double seconds) {
    rideSaleSeconds += seconds;
  }

  double shareOfRideSales() {
    return rideSaleSeconds / deskSeconds();
  }

  double deskSeconds() {
    return deskMilliseconds / 1000;
  }

  /** Compares entries by day, station and kind, refusals by cause, and sales by day and product. */
  void reconcile(Reports reports) {
    Map<String, Long> missing = new HashMap<>(expectedRecords);
    for (Reports.Entries entries : reports.entries(Reports.Days.ALL)) {
      missing.merge(
          entryKey(entries.day(), entries.station(), Outcome.PASS), -entries.passes(), Long::sum);
      missing.merge(
          entryKey(entries.day(), entries.station(), Outcome.RIDE), -entries.rides(), Long::sum);
    }
    reports.outcomes(Reports.Days.ALL).stream()
        .filter(total -> !total.outcome().opens() || total.outcome() == Outcome.TRANSFER)
        .forEach(total -> missing.merge(total.outcome().name(), -total.taps(), Long::sum));
    reports.takings(Reports.Days.ALL).stream()
        .forEach(
            sales ->
                missing.merge(
                    saleKey(sales.day(), sales.product()),
                    sales.unfinished() - sales.sales(),
                    Long::sum));
    List<Reports.Spend> spends = reports.doubleSpends(Reports.Days.ALL);
    add(
        Count.DOUBLE_SPENDS_FOUND,
        spends.size() - spends.stream().map(Reports.Spend::token).distinct().count());
    missing.put("double spends", get(Count.DOUBLE_SPENDS) - get(Count.DOUBLE_SPENDS_FOUND));
    missing.values().removeIf(gap -> gap == 0);
    gaps.putAll(missing);
    for (long gap : gaps.values()) {
      add(gap > 0 ? Count.LOST_RECORDS : Count.SURPLUS_RECORDS, Math.abs(gap));
    }
  }

  /** How many records of each kind the office lacks; a negative number is a surplus. */
  Map<String, Long> gaps() {
    return gaps;
  }

  private static String entryKey(LocalDate day, String station, Outcome kind) {
    return "entry " + day + " " + kind + " " + station;
  }

  private static String saleKey(LocalDate day, String product) {
    return "sale " + day + " " + product;
  }
}
