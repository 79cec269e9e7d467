package org.veilcard.ticketing.web;

import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.veilcard.ticketing.office.GateHealth;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.Reports;
import org.veilcard.ticketing.office.Tariffs;

/**
 * The figures for Prometheus, from the database, so every instance gives the same. Sales are left
 * out on purpose: a scraper would record the second of each, which points to the buyer's next tap.
 */
final class OfficeMetrics {
  private final Office office;
  private final MetricSnapshots.Builder all = MetricSnapshots.builder();

  OfficeMetrics(Office office) {
    this.office = office;
  }

  MetricSnapshots snapshots() {
    List<GateHealth> gates =
        office.gateWatch().now().stream().filter(gate -> !gate.revoked()).toList();
    perGate(
        gates,
        "online",
        "1 if the gate has synced in the last 10 minutes.",
        g -> Optional.of(g.present().isPresent() ? 1 : 0));
    perGate(
        gates,
        "last_sync_timestamp_seconds",
        "When it last synced.",
        g -> g.lastSync().map(Instant::getEpochSecond));
    perGate(
        gates,
        "backlog_records",
        "Taps that an online gate has yet to send.",
        g -> g.present().map(GateHealth.Present::backlog));
    perGate(
        gates,
        "clock_offset_seconds",
        "How far an online gate's clock is ahead.",
        g -> g.present().map(GateHealth.Present::clockOffset));
    ailments(gates);
    taps();
    Tariffs.Standing standing = office.tariffs().load();
    gauge(
        "tariff_version",
        "The tariff in force; 0 for none.",
        standing.inForce().map(Tariffs.Version::number).orElse(0));
    gauge(
        "tariff_obstacles",
        "What keeps this instance's files from being in force.",
        standing.obstacles().size());
    gauge(
        "unpaid_entries",
        "Entries on a ride that had been spent before.",
        office.reports().doubleSpends(Reports.Days.ALL).stream()
            .filter(Reports.Spend::unpaid)
            .count());
    return all.build();
  }

  /** A gate of which the value is unknown has no sample. */
  private void perGate(
      List<GateHealth> gates,
      String name,
      String help,
      Function<GateHealth, Optional<? extends Number>> value) {
    GaugeSnapshot.Builder gauge = GaugeSnapshot.builder().name("veilcard_gate_" + name).help(help);
    for (GateHealth gate : gates) {
      value
          .apply(gate)
          .ifPresent(known -> gauge.dataPoint(sample(labels(gate), known.doubleValue())));
    }
    all.metricSnapshot(gauge.build());
  }

  private void ailments(List<GateHealth> gates) {
    GaugeSnapshot.Builder gauge =
        GaugeSnapshot.builder()
            .name("veilcard_gate_ailing")
            .help("1 if the gate needs attention for this cause.");
    for (GateHealth gate : gates) {
      for (GateHealth.Kind kind : GateHealth.Kind.values()) {
        boolean ails = gate.ailments().stream().anyMatch(ailment -> ailment.kind() == kind);
        gauge.dataPoint(sample(labels(gate).add("cause", word(kind)), ails ? 1 : 0));
      }
    }
    all.metricSnapshot(gauge.build());
  }

  private void taps() {
    CounterSnapshot.Builder counter =
        CounterSnapshot.builder().name("veilcard_taps").help("Taps that gates have sent.");
    for (Reports.GateTotal total : office.reports().tapsByGate()) {
      counter.dataPoint(
          CounterDataPointSnapshot.builder()
              .labels(
                  Labels.of(
                      "gate",
                      total.gate(),
                      "station",
                      total.station(),
                      "outcome",
                      word(total.outcome())))
              .value((double) total.taps())
              .build());
    }
    all.metricSnapshot(counter.build());
  }

  private void gauge(String name, String help, long value) {
    all.metricSnapshot(
        GaugeSnapshot.builder()
            .name("veilcard_" + name)
            .help(help)
            .dataPoint(sample(Labels.EMPTY, (double) value))
            .build());
  }

  private static GaugeDataPointSnapshot sample(Labels labels, double value) {
    return GaugeDataPointSnapshot.builder().labels(labels).value(value).build();
  }

  private static Labels labels(GateHealth gate) {
    return Labels.of("gate", gate.name(), "station", gate.station());
  }

  private static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
