package org.veilcard.ticketing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.time.LocalDate;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilcard.card.Transport;
import org.veilcard.hosting.Listener;
import org.veilcard.ticketing.database.Database;
import org.veilcard.ticketing.desk.Desk;
import org.veilcard.ticketing.fares.Product;
import org.veilcard.ticketing.gate.FareGate;
import org.veilcard.ticketing.gate.GateFolder;
import org.veilcard.ticketing.office.Correction;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.Reports;
import org.veilcard.ticketing.office.Reports.Days;
import org.veilcard.ticketing.office.Rider;
import org.veilcard.ticketing.office.Role;
import org.veilcard.ticketing.office.Sale;
import org.veilcard.ticketing.setup.Pilot;
import org.veilcard.ticketing.simulation.SimulatedCardFolder;
import org.veilcard.ticketing.sync.Outcome;
import org.veilcard.ticketing.web.OfficeServer;

/**
 * Opens a pilot, its cards and a gate's folder as Veilcard 0.1.0 wrote them on 10 March 2027. Anna
 * bought a student's month pass, Ben a week pass and ten rides, and Cleo reported her card lost.
 * The gate had sent two entries at nine o'clock, and still held a passback and an entry at ten.
 */
class ReleasedPilotTest {
  private static final String CLEOS_LOSS_CODE = "29VT-W1TH-TWSP-YKRF-CJKW-7SSM-378K";
  private static final InstantSource NOON = () -> TestPilot.START.plus(Duration.ofHours(3));

  @TempDir Path folder;
  @AutoClose private Database database;
  private Office office;
  private Desk desk;

  @BeforeEach
  void unpack() throws IOException {
    Path archive =
        TestPilot.ROOT.resolve("terminal/ticketing/src/test/resources/release-0.1.0-pilot.zip");
    try (FileSystem zip = FileSystems.newFileSystem(archive);
        Stream<Path> entries = Files.walk(zip.getPath(""))) {
      for (Path entry : entries.filter(Files::isRegularFile).toList()) {
        Path copy = folder.resolve(entry.toString());
        Files.createDirectories(copy.getParent());
        Files.copy(entry, copy);
      }
    }
    Pilot pilot = Pilot.open(folder.resolve("pilot"));
    database = Database.at(pilot.databaseFile().toString());
    office = new Office(pilot, database, NOON);
    desk = new Desk(office, new SimulatedCardFolder(folder.resolve("cards")), OptionalInt.of(0));
  }

  @Test
  void theOfficeHasItsStaffRidersSalesAndTariff() {
    assertThat(office.staff().logIn("ada", TestPilot.PASSWORD)).isPresent();
    assertThat(office.staff().usualRole("ada")).isEqualTo(Role.ADMINISTRATOR);
    assertThat(Stream.of("anna", "ben", "cleo").map(office.riders()::get))
        .containsExactly(
            new Rider("anna", "Anna O’Neill", "student", LocalDate.of(2027, 9, 30)),
            new Rider("ben", "Ben Müller", "", Rider.FOR_GOOD),
            Rider.of("cleo"));
    assertThat(Stream.of("anna", "ben").flatMap(rider -> office.sales().of(rider).stream()))
        .map(Sale::product, Sale::rides, sale -> sale.expiry() + " " + sale.paid(), Sale::delivered)
        .containsExactlyInAnyOrder(
            tuple("city-month/student", 0, "2027-03-31 30.00 EUR", true),
            tuple("ten", 10, "2028-12-31 21.00 EUR", true),
            tuple("network-week", 0, "2027-03-14 24.00 EUR", true));
    assertThat(office.batches().served("march", "ben")).isPresent();
    assertThat(office.cards().find("cleo")).isEmpty();
    assertThat(office.briefing("central").lostCodes()).containsExactly(CLEOS_LOSS_CODE);
    assertThat(office.tariff().products())
        .map(Product::id)
        .containsExactly("single", "ten", "city-month", "city-month/student", "network-week");
  }

  @Test
  void theDeskServesTheCardsAndStillKnowsTheirLetters() throws IOException {
    assertThat(desk.repeatLetter("anna").letter().get(0).value()).isEqualTo("604578");
    assertThat(desk.topUp("ben", news -> {}).holds())
        .containsExactly(
            "A pass for all zones, valid until 2027-03-14.",
            "10 rides for all zones, valid until 2028-12-31.");
    assertThat(office.cards().find("ben").orElseThrow().deskSecret()).isNotEmpty();
    Sale rides = office.sales().get("sale-2");
    assertThat(desk.appraise(rides, Correction.Kind.REFUND, news -> {}).amount())
        .hasToString("21.00 EUR");
  }

  @Test
  void theGateAdmitsTheCardsAndSendsWhatItsJournalStillHeld() throws IOException {
    try (OfficeServer server = new OfficeServer(office, Listener.loopback(0));
        FareGate gate = new FareGate(new GateFolder(folder.resolve("gate")), NOON, server.uri());
        Transport card = desk.cardOf("anna")) {
      assertThat(gate.journal().backlog()).isEqualTo(2);
      assertThat(gate.tap(card, () -> {}, () -> {})).isEqualTo(Outcome.PASS);
      gate.sync();
    }
    assertThat(office.reports().entries(Days.ALL))
        .map(Reports.Entries::hour, Reports.Entries::passes)
        .containsExactly(tuple(9, 2L), tuple(10, 1L), tuple(12, 1L));
    assertThat(office.reports().outcomes(Days.ALL))
        .contains(new Reports.OutcomeTotal(Outcome.PASSED_BACK, 1));
  }
}
