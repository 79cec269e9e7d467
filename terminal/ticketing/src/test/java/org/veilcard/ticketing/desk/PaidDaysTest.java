package org.veilcard.ticketing.desk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilcard.card.StoredCredential;
import org.veilcard.credentials.Progress;
import org.veilcard.ticketing.PilotFiles;
import org.veilcard.ticketing.TestPilot;
import org.veilcard.ticketing.database.Database;
import org.veilcard.ticketing.fares.Product;
import org.veilcard.ticketing.fares.Season;
import org.veilcard.ticketing.gate.FareGate;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.Rider;
import org.veilcard.ticketing.office.Seasons;
import org.veilcard.ticketing.setup.Pilot;
import org.veilcard.ticketing.sync.Outcome;

/** Which days a pass covers, and that no clock, sale or rotation takes a paid one away. */
class PaidDaysTest {
  private static final LocalDate SUNDAY = LocalDate.of(2027, 3, 14);

  @TempDir Path folder;
  @AutoClose private TestPilot world;

  @BeforeEach
  void open() throws IOException {
    world = new TestPilot(folder);
    world.giveCard();
  }

  private Receipt topUp(Office office) throws IOException {
    return world.deskOf(office).topUp(TestPilot.RIDER, news -> {});
  }

  private Office ahead(int days) {
    return world.office.withClock(Clock.offset(world.office.clock(), Duration.ofDays(days)));
  }

  @Test
  void oneClockRemovesNothingAndWhatTwoRemovedWronglyComesBack() throws IOException {
    world.sell("city-month");
    world.sell("single");
    FareGate gate = world.gate("a", "central");
    gate.sync();
    Office wrong = ahead(1000);
    assertThat(topUp(wrong).warnings()).anyMatch(text -> text.contains("Check the clock"));
    assertThat(world.credentials(TestPilot.RIDER)).hasSize(2);
    assertThat(wrong.briefing("central")).isEqualTo(world.office.briefing("central"));

    wrong.otherClocks().confirm(wrong.today());
    assertThat(topUp(wrong).holds()).containsExactly("No ticket.");
    Receipt back = topUp(world.office);
    assertThat(back.done())
        .containsExactly(
            "Added a pass for zone city, valid until 2027-03-31.",
            "Put back 1 ride for all zones.");
    assertThat(topUp(world.office).holds()).isEqualTo(back.holds()).hasSize(2);
    assertThat(world.tap(gate, TestPilot.RIDER)).isEqualTo(Outcome.PASS);
  }

  @Test
  void aSaleUnderAClockThatIsAheadPushesOutNoPass() throws IOException {
    world.sell("network-week");
    world.gate("a", "central").sync();
    Office wrong = ahead(31);
    Order order = new Order("april", TestPilot.RIDER, "city-month", 1);
    assertThatThrownBy(() -> world.deskOf(wrong).sell(order, news -> {}))
        .hasMessageContainingAll("Check the clock", "runs until " + SUNDAY);
    assertThat(world.book()).hasSize(1);

    wrong.otherClocks().confirm(wrong.today());
    assertThat(world.deskOf(wrong).sell(order, news -> {}).holds())
        .containsExactly("A pass for zone city, valid until 2027-04-30.");
  }

  @Test
  void aPassIsRenewedOnTheMorningAfterBeforeTheGatesHaveCalledIn() throws IOException {
    world.sell("network-week");
    world.pass(Duration.ofDays(4));
    FareGate gate = world.gate("a", "central");
    gate.sync();
    world.pass(Duration.ofDays(1));
    world.sell("network-week");
    assertThat(world.tap(gate, TestPilot.RIDER)).isEqualTo(Outcome.PASS);
  }

  @Test
  void aPassForOtherZonesLeavesTheLastDayOfTheOldOne() throws IOException {
    world.sell("network-week");
    world.pass(Duration.ofDays(4));
    assertThatThrownBy(
            () ->
                world.desk(0).sell(new Order("list", TestPilot.RIDER, "city-month", 1), news -> {}))
        .hasMessageContaining("runs until " + SUNDAY);
    assertThat(world.sell("city-month").warnings())
        .anyMatch(text -> text.contains("top-up after " + SUNDAY));
    assertThat(topUp(ahead(1)).holds()).singleElement().asString().contains("all zones");
    FareGate gate = world.gate("a", "airport");
    assertThat(world.tap(gate, TestPilot.RIDER)).isEqualTo(Outcome.PASS);

    world.pass(Duration.ofDays(1));
    gate.sync();
    assertThat(topUp(world.office).holds())
        .containsExactly("A pass for zone city, valid until 2027-03-31.");
    assertThat(topUp(ahead(-3)).holds()).singleElement().asString().contains("zone city");
  }

  @Test
  void aPassForALaterPeriodIsOnTheCardAtOnceAndOpensFromItsFirstDay() throws IOException {
    world.sell(
        new Order("later", TestPilot.RIDER, "network-week", 1).startingOn(SUNDAY.plusDays(3)));
    assertThat(world.office.sales().get("later").firstDay()).isEqualTo(SUNDAY.plusDays(1));
    FareGate gate = world.gate("a", "central");
    world.pass(Duration.ofDays(4));
    assertThat(world.tap(gate, TestPilot.RIDER)).isEqualTo(Outcome.NOT_YET_VALID);
    world.pass(Duration.ofDays(1));
    assertThat(world.tap(gate, TestPilot.RIDER)).isEqualTo(Outcome.PASS);
    // From now on the date would only set the rider apart.
    assertThat(topUp(world.office).holds())
        .containsExactly("A pass for all zones, valid until 2027-03-21.");
  }

  @Test
  void theEndOfAYearIsNotSoldUnseenAndTheAdviceToRotateHelps() throws IOException {
    world.addProduct("year,Year pass,year pass,all,,500.00,EUR");
    world.pass(Duration.ofDays(294));
    Till till = new Till(world.office);
    Order order = new Order("year", TestPilot.RIDER, "year", 1);
    assertThat(till.quote(order).validity()).isEqualTo("2027-12-29 to 2027-12-31 (3 of 365 days)");
    assertThatThrownBy(() -> world.desk(0).sell(order, news -> {}))
        .hasMessageContaining("3 of 365 days");
    assertThat(till.quote(order.startingOn(LocalDate.of(2028, 1, 1))).days()).isEqualTo(366);

    Order far = order.startingOn(LocalDate.of(2030, 1, 1));
    assertThatThrownBy(() -> till.quote(far)).hasMessageEndingWith("issuer --until 2030-12-31");
    world
        .office
        .seasons()
        .start(Optional.empty(), LocalDate.of(2030, 12, 31), Rider.FOR_GOOD, Progress.NONE);
    assertThat(till.quote(far).expiry()).isEqualTo("2030-12-31");
  }

  @Test
  void aConcessionEndsWithItsCategory() {
    Product student = world.office.tariff().product("city-month/student");
    Till till = new Till(world.office);
    Rider rider = new Rider("8", "", "student", LocalDate.of(2027, 3, 31));
    assertThat(till.quote(rider, student, 1, Optional.empty()).expiry()).isEqualTo("2027-03-31");
    assertThatThrownBy(() -> till.quote(rider, student, 1, Optional.of(LocalDate.of(2027, 4, 1))))
        .hasMessageContaining(
            "would run until 2027-04-30, but the category student of 8 ends on 2027-03-31");
    assertThatThrownBy(
            () ->
                till.quote(
                    new Rider("8", "", "student", SUNDAY.minusDays(7)),
                    student,
                    1,
                    Optional.empty()))
        .hasMessageContaining("ended for 8 on 2027-03-07");
  }

  @Test
  void ticketsThatARotationCutShortAreCountedFirstAndComeBackAtATopUp() throws IOException {
    world.sell("city-month");
    world.sell("single");
    LocalDate mistyped = LocalDate.of(2017, 12, 31);
    Seasons seasons = world.office.seasons();
    assertThat(seasons.casualtiesOf(mistyped)).isEqualTo(new Seasons.Casualties(1, 1, 1));
    assertThat(seasons.casualtiesOf(LocalDate.of(2028, 12, 31)).riders()).isZero();
    seasons.start(Optional.empty(), mistyped, mistyped, Progress.NONE);
    topUp(world.office);
    assertThat(world.credentials(TestPilot.RIDER))
        .map(StoredCredential::name, StoredCredential::tokens)
        .containsExactlyInAnyOrder(tuple("pass 2", 0), tuple("rides 2", 1));
  }

  @Test
  void twoRotationsAtOnceDoNotOverwriteEachOther() {
    Seasons seasons = world.office.seasons();
    LocalDate today = world.office.today();
    Supplier<Season> rotation =
        () -> seasons.start(Optional.empty(), today, Rider.FOR_GOOD, Progress.NONE);
    assertThatThrownBy(() -> world.pilot.whileRotating(rotation))
        .hasMessageContaining("Another rotation");

    PilotFiles.copy(world.pilot.folder(), folder.resolve("copy"));
    Database shared = world.closing(Database.sqlite(world.pilot.databaseFile()));
    Seasons elsewhere =
        new Office(Pilot.open(folder.resolve("copy")), shared, world.office.clock()).seasons();
    assertThat(rotation.get().number()).isEqualTo(2);
    assertThatThrownBy(elsewhere::newest).hasMessageContaining("lacks the keys of season 2");
    assertThat(elsewhere.start(Optional.empty(), today, Rider.FOR_GOOD, Progress.NONE).number())
        .isEqualTo(3);
    assertThat(world.office.briefing("central").seasons()).hasSize(3);
  }

  @Test
  void aListSaysWhatTheDeskWarnedOf() throws IOException {
    world.pass(Duration.ofDays(20));
    Path file = Files.writeString(folder.resolve("riders.csv"), "rider,product\n7,city-month\n");
    try (RiderList list = new RiderList(world.office, file, UTF_8, "march");
        Stream<ListEntry> entries = list.entries()) {
      list.serve(entries.toList().get(0), world.desk(0), news -> {});
      assertThat(list.warnings())
          .hasSize(2)
          .first()
          .asString()
          .startsWith("Rider 7: ")
          .contains("2 of 31 days");
    }
  }
}
