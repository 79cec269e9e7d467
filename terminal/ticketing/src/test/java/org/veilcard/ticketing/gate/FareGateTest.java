package org.veilcard.ticketing.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilcard.card.Exchange;
import org.veilcard.card.Operator;
import org.veilcard.card.StoredCredential;
import org.veilcard.card.Timing;
import org.veilcard.card.Transcript;
import org.veilcard.card.Transport;
import org.veilcard.credentials.Progress;
import org.veilcard.ticketing.TestPilot;
import org.veilcard.ticketing.Wire;
import org.veilcard.ticketing.desk.Claim;
import org.veilcard.ticketing.gate.TicketInspector.InspectionResult;
import org.veilcard.ticketing.office.Reports;
import org.veilcard.ticketing.sync.Outcome;

class FareGateTest {
  private static final int ENTER = 2;
  private static final int ACKNOWLEDGE = 3;
  private static final int REFILL = 4;
  private static final Duration AFTER_TRANSFERS = Duration.ofMinutes(61);

  @TempDir Path folder;
  private TestPilot world;
  private FareGate central;
  private int openings;

  @BeforeEach
  void open() {
    world = new TestPilot(folder);
    central = world.gate("central-1", "central");
  }

  @AfterEach
  void close() throws Exception {
    world.close();
  }

  private Outcome tap(FareGate gate, Transport card) {
    return gate.tap(card, () -> openings++, () -> {});
  }

  private long entries() throws IOException {
    central.sync();
    return world.office.reports().entries(Reports.Days.ALL).stream()
        .mapToLong(e -> e.passes() + e.rides())
        .sum();
  }

  @ParameterizedTest
  @CsvSource({"city-month, PASS, 400", "ten, RIDE, 330"})
  void aWholeTapTakesThreeCommandsAndMeetsItsTargets(
      String product, Outcome outcome, double unpreparedLimit) throws IOException {
    world.enrol("7", 0, product);
    for (double limit : List.of(unpreparedLimit, 150.0)) {
      Wire wire = world.present("7");
      List<Exchange> untilOpen = new ArrayList<>();
      assertThat(central.tap(wire, () -> untilOpen.addAll(wire.exchanges), () -> fail("held")))
          .isEqualTo(outcome);
      assertThat(wire.exchanges)
          .map(exchange -> "%02X".formatted(exchange.command()[1]))
          .containsExactly("A4", "54", "AC", "AA");
      Timing timing = new Transcript(untilOpen).timing();
      assertThat(untilOpen).hasSize(3);
      assertThat(timing.basis()).isEqualTo(Timing.Basis.MODELLED);
      assertThat(timing.totalMs()).isLessThanOrEqualTo(limit);
      assertThat(wire.exchanges.get(REFILL - 1).timing().totalMs()).isLessThanOrEqualTo(280);
      world.pass(AFTER_TRANSFERS);
    }
  }

  @Test
  void saysWhyNotAndFallsBackOnARide() throws IOException {
    FareGate airport = world.gate("airport-1", "airport");
    world.server().close();
    world.enrol("7", 5, "city-month", "single");
    assertThat(world.tap(central, "7")).isEqualTo(Outcome.PASS);
    world.pass(Duration.ofMinutes(9));
    assertThat(world.tap(central, "7")).isEqualTo(Outcome.PASSED_BACK);
    assertThat(world.tap(airport, "7")).isEqualTo(Outcome.RIDE);
    world.pass(AFTER_TRANSFERS);
    assertThat(world.tap(airport, "7")).isEqualTo(Outcome.WRONG_ZONE);
    world.pass(
        Duration.between(world.office.clock().instant(), Instant.parse("2027-03-31T21:59:00Z")));
    assertThat(world.tap(central, "7")).isEqualTo(Outcome.PASS);
    world.pass(Duration.ofMinutes(10));
    assertThat(world.tap(central, "7")).isEqualTo(Outcome.EXPIRED);
    world.office.otherClocks().confirm(world.office.today());
    world.desk(1).topUp("7", news -> {});
    assertThat(world.tap(central, "7")).isEqualTo(Outcome.NO_RIDES_LEFT);
    assertThat(world.tap(central, "blank")).isEqualTo(Outcome.NOT_ACCEPTED);
    assertThatThrownBy(central::sync).hasMessageContaining("Cannot reach");
    assertThat(central.journal().backlog()).isEqualTo(6);
  }

  @Test
  void aTapTornAnywhereOpensOnceAndCostsOneRide() throws IOException {
    world.enrol("7", 0, "ten", "ten");
    List<UnaryOperator<Wire>> tears = new ArrayList<>();
    for (int step : List.of(ENTER, ACKNOWLEDGE, REFILL)) {
      tears.add(wire -> wire.losingCommand(step));
      tears.add(wire -> wire.losingReply(step));
    }
    IntStream.rangeClosed(1, 14).forEach(write -> tears.add(wire -> wire.cutAfterWrite(write)));
    int journeys = 0;
    for (UnaryOperator<Wire> tear : tears) {
      boolean through = tap(central, tear.apply(world.present("7"))).opens();
      assertThat(tap(central, world.present("7")))
          .isEqualTo(through ? Outcome.PASSED_BACK : Outcome.RIDE);
      assertThat(openings).isEqualTo(++journeys);
      world.pass(AFTER_TRANSFERS);
    }
    assertThat(world.rides("7")).isEqualTo(20 - journeys);
    assertThat(entries()).isEqualTo(journeys);
    assertThat(world.office.reports().doubleSpends(Reports.Days.ALL)).isEmpty();
  }

  @Test
  void aTornRequestAdmitsOnlyTheCardThatPaidForItAndOnlyOnce() throws IOException {
    world.enrol("first", 0, "single");
    world.enrol("second", 0, "single");
    assertThat(tap(central, world.present("first").losingCommand(ACKNOWLEDGE)))
        .isEqualTo(Outcome.RIDE);
    assertThat(tap(central, world.present("second").losingReply(ENTER))).isEqualTo(Outcome.TORN);
    assertThat(tap(central, world.present("first"))).isEqualTo(Outcome.PASSED_BACK);

    // The retry is torn too, and its acknowledgement is then kept from the card.
    assertThat(tap(central, world.present("second").losingReply(ENTER))).isEqualTo(Outcome.TORN);
    Wire retry = world.present("second").losingCommand(5);
    assertThat(tap(central, retry)).isEqualTo(Outcome.RIDE);
    assertThat(retry.exchanges).map(exchange -> exchange.command()[1] & 0xFF).endsWith(0xA8, 0xA8);
    assertThat(tap(central, world.present("second"))).isEqualTo(Outcome.PASSED_BACK);
    assertThat(openings).isEqualTo(2);
    assertThat(central.journal().unsent(TestPilot.START).taps())
        .filteredOn(record -> record.outcome() == Outcome.RIDE)
        .map(record -> record.token().length())
        .containsExactly(32, 0);
  }

  @Test
  void tearingATapDoesNotGetAnInvalidPassThrough() throws IOException {
    FareGate airport = world.gate("airport-1", "airport");
    world.enrol("7", 2, "city-month");
    assertThat(tap(airport, world.present("7").losingReply(ENTER))).isEqualTo(Outcome.TORN);
    assertThat(world.tap(airport, "7")).isEqualTo(Outcome.WRONG_ZONE);
  }

  @Test
  void aTransferIsFreeWithinTheTariffsTimeAndCount() throws IOException {
    FareGate airport = world.gate("airport-1", "airport");
    world.enrol("7", 0, "single", "single", "single");
    assertThat(world.tap(central, "7")).isEqualTo(Outcome.RIDE);
    world.pass(Duration.ofMinutes(60));
    assertThat(tap(airport, world.present("7").losingReply(ENTER))).isEqualTo(Outcome.TORN);
    assertThat(world.tap(airport, "7")).isEqualTo(Outcome.TRANSFER);
    assertThat(world.tap(central, "7")).as("a second change").isEqualTo(Outcome.RIDE);
    world.pass(Duration.ofMinutes(60).plusSeconds(1));
    assertThat(world.tap(airport, "7")).isEqualTo(Outcome.RIDE);
    assertThat(world.rides("7")).isZero();
  }

  @Test
  void anInspectorFindsAPassOrARecentEntryAndTakesNothing() throws IOException {
    world.enrol("pass", 1, "city-month");
    Claim claim = world.claim("rides", world.enrol("rides", 0, "single", "single"));
    GateFolder files = new GateFolder(folder.resolve("central-1"));
    TicketInspector inspector =
        new TicketInspector(files, world.office.clock(), Duration.ofMinutes(30));
    List<StoredCredential> before = world.credentials("pass");
    assertThat(inspector.inspect(world.present("pass"))).isEqualTo(InspectionResult.VALID_PASS);
    assertThat(world.credentials("pass")).isEqualTo(before);

    assertThat(inspector.inspect(world.present("rides")))
        .isEqualTo(InspectionResult.NO_VALID_TICKET);
    world.tap(central, "rides");
    world.pass(Duration.ofMinutes(30));
    assertThat(inspector.inspect(world.present("rides"))).isEqualTo(InspectionResult.RECENT_ENTRY);
    world.pass(Duration.ofSeconds(1));
    assertThat(inspector.inspect(world.present("rides")))
        .isEqualTo(InspectionResult.NO_VALID_TICKET);
    assertThat(world.tap(central, "rides")).isEqualTo(Outcome.TRANSFER);
    assertThat(world.rides("rides")).isEqualTo(1);

    world.desk(0).reportLoss(claim.lossCode());
    central.sync();
    inspector = new TicketInspector(files, world.office.clock(), Duration.ofMinutes(30));
    assertThat(inspector.inspect(world.present("rides"))).isEqualTo(InspectionResult.BLOCKED);
  }

  @Test
  void anotherGateSendsTheRiderBackAtNoCost() throws IOException {
    world.enrol("7", 0, "single");
    assertThat(tap(central, world.present("7").losingReply(ENTER))).isEqualTo(Outcome.TORN);
    assertThat(world.tap(world.gate("central-2", "central"), "7")).isEqualTo(Outcome.OTHER_GATE);
    assertThat(world.tap(central, "7")).isEqualTo(Outcome.RIDE);
  }

  @Test
  void aGateThatDiedBeforeOpeningOpensAfterItsRestart() throws IOException {
    world.enrol("7", 0, "single");
    central.close();
    GateFolder files = new GateFolder(folder.resolve("central-1"));
    try (FareGate dying = new FareGate(files, world.office.clock())) {
      Runnable death =
          () -> {
            throw new IllegalStateException("power failure");
          };
      assertThatThrownBy(() -> dying.tap(world.present("7"), death, () -> {}))
          .hasMessage("power failure");
    }
    central = world.closing(new FareGate(files, world.office.clock()));
    assertThat(world.tap(central, "7")).isEqualTo(Outcome.RIDE);
    assertThat(world.tap(central, "7")).isEqualTo(Outcome.PASSED_BACK);
    assertThat(entries()).isEqualTo(1);
  }

  @Test
  void aReportedCardIsBlockedAfterTheNextSyncAndItsPassReissued() throws IOException {
    Claim passHolder = world.claim("pass", world.enrol("pass", 2, "city-month"));
    Claim rideHolder = world.claim("rides", world.enrol("rides", 0, "single"));
    world.desk(0).reportLoss(passHolder.lossCode().toLowerCase(Locale.ROOT));
    world.desk(0).reportLoss(rideHolder.lossCode());
    assertThat(world.tap(central, "pass")).isEqualTo(Outcome.PASS);
    central.sync();
    world.pass(Duration.ofHours(1));
    assertThat(world.tap(central, "pass")).isEqualTo(Outcome.BLOCKED);
    assertThat(world.tap(central, "rides")).isEqualTo(Outcome.BLOCKED);
    world.cards.remove("pass");
    world.desk(1).enrol("pass", news -> {});
    assertThat(world.tap(central, "pass")).isEqualTo(Outcome.PASS);
  }

  @Test
  @Tag("exhaustive")
  void ticketsOutliveARotationOfEveryKeyButNotTheEndOfTheirSeason() throws IOException {
    world.enrol("pass", 2, "city-month");
    world.enrol("rides", 0, "single", "single");
    LocalDate today = world.office.today();
    world.office.seasons().start(Optional.empty(), today, today, Progress.NONE);
    Operator.rotateGateKey(world.pilot.fleetKeys());
    Operator.rotateDeskKey(world.pilot.fleetKeys());
    central.sync();
    assertThat(world.tap(central, "pass")).isEqualTo(Outcome.PASS);
    assertThat(world.tap(central, "rides")).isEqualTo(Outcome.RIDE);
    world.pass(Duration.ofDays(1));
    assertThat(world.tap(central, "rides")).isEqualTo(Outcome.NO_RIDES_LEFT);
    world.desk(1).topUp("pass", news -> {});
    assertThat(world.credentials("pass")).map(StoredCredential::name).containsExactly("pass 2");
    Operator.rotateGateKey(world.pilot.fleetKeys());
    central.sync();
    assertThat(world.tap(central, "pass")).isEqualTo(Outcome.PASS);
    assertThat(world.tap(central, "rides")).isEqualTo(Outcome.NOT_ACCEPTED);
  }
}
