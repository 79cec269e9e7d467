package org.veilcard.ticketing.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilcard.card.LossCode;
import org.veilcard.credentials.Progress;
import org.veilcard.ticketing.TestPilot;
import org.veilcard.ticketing.fares.Station;
import org.veilcard.ticketing.office.Gates;
import org.veilcard.ticketing.simulation.RunTally.Count;
import org.veilcard.ticketing.sync.Outcome;
import org.veilcard.ticketing.sync.TapRecord;
import org.veilcard.ticketing.sync.Upload;

class SimulationTest {
  @TempDir Path folder;

  private Map<String, Object> run(int riders, int days, Conditions conditions) throws Exception {
    try (TestPilot world = new TestPilot(folder)) {
      Simulation.Findings findings =
          new Simulation(riders, days, world.office.today(), 1, conditions)
              .run(world.pilot, folder.resolve("run"), false, Progress.NONE);
      assertThat(findings.differences()).as("%s", findings.figures()).isZero();
      return findings.figures();
    }
  }

  @Test
  void aSmallRunReconciles() throws Exception {
    assertThat(run(2, 1, Conditions.of(0, true)))
        .containsEntry("lost_cards", 1L)
        .extractingByKeys(
            "pass_tap_ms",
            "ride_tap_ms",
            "unprepared_pass_tap_ms",
            "unprepared_ride_tap_ms",
            "refill_ms",
            "desk_seconds_per_rider_week")
        .doesNotContainNull();
  }

  @Test
  @Tag("exhaustive")
  void aRunWithEveryMishapReconciles() throws Exception {
    assertThat(run(16, 8, Conditions.of(150, false)))
        .extractingByKeys(
            "torn_taps",
            "acknowledgement_tears",
            "passbacks",
            "transfers",
            "inspections",
            "gate_crashes",
            "offline_gate_days",
            "double_spends_found",
            "torn_sales",
            "refunds",
            "voids",
            "exchanges",
            "forms_sent_twice",
            "stale_pages",
            "wrong_cards",
            "wrong_clocks",
            "restores")
        .doesNotContain(0L);
  }

  @Test
  void theGateBenchmarkTimesAPassAndARide() throws Exception {
    try (TestPilot world = new TestPilot(folder)) {
      assertThat(new GateBenchmark(1, 10).run(world.pilot, folder.resolve("bench")))
          .allMatch(cost -> cost.cpuMs() > 0)
          .map(GateBenchmark.GateCost::ticket)
          .containsExactly(Outcome.PASS, Outcome.RIDE);
    }
  }

  @Test
  void reconcilingNoticesARecordTooFewOrTooMany() throws Exception {
    try (TestPilot world = new TestPilot(folder)) {
      Station station = world.office.tariff().station("central");
      Gates gates = world.office.gates();
      TapRecord expired = new TapRecord(1, 1, 0, Outcome.EXPIRED, false, "");
      gates.merge(
          gates.authenticate(gates.add("a", station)).orElseThrow(),
          new Upload(0, 0, List.of(expired)));
      RunTally tally = new RunTally();
      tally.entered(world.office.today(), station, Outcome.PASS);
      tally.add(Count.DOUBLE_SPENDS);
      tally.reconcile(world.office.reports());
      assertThat(tally.get(Count.LOST_RECORDS)).isEqualTo(2);
      assertThat(tally.get(Count.SURPLUS_RECORDS)).isEqualTo(1);
    }
  }

  @Test
  void aGateThatDoesNotDoWhatIsDeservedIsNoticed() throws Exception {
    try (TestPilot world = new TestPilot(folder);
        Post post = new Post(world.gateFolder("a", "central"), world.office.clock())) {
      world.enrol("7", 0, "single");
      RunTally tally = new RunTally();
      Journeys journeys =
          new Journeys(
              new SimulatedClock(TestPilot.START),
              ZoneOffset.UTC,
              new Random(1),
              tally,
              List.of(),
              0);
      RiderCard wallet = new RiderCard(world.cards.get("7"), LossCode.generate());
      journeys.travel(wallet, post, post);
      wallet.rides = 1;
      journeys.travel(wallet, post, post);
      assertThat(tally.get(Count.WRONGLY_ADMITTED)).isEqualTo(1);
      assertThat(tally.get(Count.WRONGLY_REFUSED)).isEqualTo(1);
    }
  }
}
