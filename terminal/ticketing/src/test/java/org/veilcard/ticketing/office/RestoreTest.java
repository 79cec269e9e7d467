package org.veilcard.ticketing.office;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilcard.card.LossCode;
import org.veilcard.credentials.Progress;
import org.veilcard.hosting.Listener;
import org.veilcard.simulator.CardSpec;
import org.veilcard.simulator.Platform;
import org.veilcard.simulator.SimulatedCard;
import org.veilcard.ticketing.PilotFiles;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.TestPilot;
import org.veilcard.ticketing.database.Database;
import org.veilcard.ticketing.desk.Appraisal;
import org.veilcard.ticketing.desk.Desk;
import org.veilcard.ticketing.desk.Order;
import org.veilcard.ticketing.desk.Receipt;
import org.veilcard.ticketing.gate.FareGate;
import org.veilcard.ticketing.gate.GateFolder;
import org.veilcard.ticketing.setup.Pilot;
import org.veilcard.ticketing.sync.Keepsake;
import org.veilcard.ticketing.web.OfficeServer;

/** An office that goes back to a backup, while cards and gates have moved on. */
class RestoreTest {
  @TempDir Path folder;
  @AutoClose private TestPilot world;

  @BeforeEach
  void open() {
    world = new TestPilot(folder);
  }

  private Office backUp() {
    world.office.recovery().backUp(folder.resolve("backup"));
    return officeIn("backup");
  }

  private Office officeIn(String name) {
    Pilot pilot = Pilot.open(folder.resolve(name));
    return new Office(
        pilot, world.closing(Database.sqlite(pilot.databaseFile())), world.office.clock());
  }

  @Test
  void ordersThatAreRunAgainEnterTheBooksButDeliverNothingTwice() throws IOException {
    world.giveCard();
    world.sell("city-month");
    Office restored = backUp();
    List<Order> orders =
        List.of(
            new Order("a", TestPilot.RIDER, "single", 2),
            new Order("b", TestPilot.RIDER, "single", 1),
            new Order("c", TestPilot.RIDER, "city-month", 1));
    for (Order order : orders) {
      world.desk(0).sell(order, news -> {});
    }
    List<String> holds =
        List.of(
            "A pass for zone city, valid until 2027-04-30.",
            "3 rides for all zones, valid until 2028-12-31.");

    restored.seasons().start(Optional.empty(), restored.today(), Rider.FOR_GOOD, Progress.NONE);
    Desk desk = world.deskOf(restored);
    Receipt first = desk.topUp(TestPilot.RIDER, news -> {});
    assertThat(first.holds()).isEqualTo(holds);
    assertThat(first.warnings()).anyMatch(text -> text.contains("as after a restore: 3"));
    for (Order order : orders) {
      assertThat(desk.sell(order, news -> {}).holds()).isEqualTo(holds);
    }
    assertThat(restored.sales().of(TestPilot.RIDER))
        .map(Sale::price)
        .containsExactly(5500L, 250L, 500L, 5500L);
    assertThat(desk.sell(new Order("d", TestPilot.RIDER, "single", 1), news -> {}).done())
        .contains("Added 1 ride for all zones.");
  }

  @Test
  void aPassThatWaitedIsFoundAgainUnlessItWasGivenBack() throws IOException {
    world.giveCard();
    Office restored = backUp();
    world.office.recovery().backUp(folder.resolve("second"));
    world.sell("network-week");
    world.sell("city-month");
    Sale waiting = world.office.sales().of(TestPilot.RIDER).get(0);

    assertThat(world.deskOf(restored).topUp(TestPilot.RIDER, news -> {}).warnings())
        .anyMatch(text -> text.contains("waits in the books"));
    assertThat(restored.sales().of(TestPilot.RIDER))
        .map(Sale::expiry)
        .hasSize(2)
        .contains(waiting.expiry());

    world.desk(0).takeBack(Appraisal.whole(waiting), "", Payment.CASH, news -> {});
    Office second = officeIn("second");
    world.deskOf(second).topUp(TestPilot.RIDER, news -> {});
    assertThat(second.sales().of(TestPilot.RIDER)).hasSize(1);
  }

  @Test
  void anEmptiedCardGetsNothingBackButTellsWhatItsSuccessorIsOwed() throws IOException {
    world.giveCard();
    Desk restored = world.deskOf(backUp());
    world.sell("single");
    world.sell("city-month");
    world.desk(0).empty(TestPilot.RIDER, news -> {});

    assertThatThrownBy(() -> restored.topUp(TestPilot.RIDER, news -> {}))
        .hasMessageContaining("emptied after the backup");
    restored.empty(TestPilot.RIDER, news -> {});
    world.cards.remove(TestPilot.RIDER);
    assertThat(restored.enrol(TestPilot.RIDER, news -> {}).holds())
        .containsExactly(
            "A pass for zone city, valid until 2027-03-31.",
            "1 ride for all zones, valid until 2028-12-31.");
  }

  @Test
  void aRecoveredSuccessorKeepsItsWaitingPassAndCanBeRefunded() throws IOException {
    world.giveCard();
    world.sell(new Order("ride", TestPilot.RIDER, "single", 1));
    world.sell("network-week");
    Office restored = backUp();
    world.sell(new Order("slip", TestPilot.RIDER, "city-month", 1));
    Appraisal slip = Appraisal.whole(world.office.sales().get("slip"));
    world.desk(0).takeBack(slip, "", Payment.CASH, news -> {});
    world.sell("city-month");
    world.desk(0).empty(TestPilot.RIDER, news -> {});
    world.cards.remove(TestPilot.RIDER);
    world.desk(0).enrol(TestPilot.RIDER, news -> {});

    Desk desk = world.deskOf(restored);
    assertThat(desk.recover(TestPilot.RIDER, news -> {}).warnings())
        .anyMatch(text -> text.contains("waits in the books"));
    Sale ride = restored.sales().get("ride");
    assertThat(desk.appraise(ride, Correction.Kind.REFUND, news -> {}).unused()).isOne();
  }

  @Test
  void aListThatSoldAWaitingPassCanBeRunAgain() throws IOException {
    world.giveCard();
    world.sell("network-week");
    Office restored = backUp();
    Order order =
        new Order("list", TestPilot.RIDER, "city-month", 1).startingOn(LocalDate.of(2027, 3, 15));
    world.desk(0).sell(order, news -> {});

    world.deskOf(restored).sell(order, news -> {});
    assertThat(restored.sales().of(TestPilot.RIDER)).map(Sale::price).containsExactly(5500L, 2400L);
    assertThat(restored.sales().get("list").expiry()).isEqualTo("2027-03-31");
  }

  @Test
  void refundedRidesStayGoneEvenIfSomeWereStillOwedAtTheBackup() throws IOException {
    world.giveCard();
    world.sell(new Order("rides", TestPilot.RIDER, "ten", 1));
    world.desk(0).empty(TestPilot.RIDER, news -> {});
    world.cards.put(
        TestPilot.RIDER, SimulatedCard.blank(CardSpec.of(Platform.JAVA_CARD).withPoolPages(12)));
    assertThat(world.desk(0).enrol(TestPilot.RIDER, news -> {}).done())
        .anyMatch(text -> text.contains("Still to come"));
    Office restored = backUp();
    Sale sale = world.office.sales().get("rides");
    world
        .desk(0)
        .takeBack(new Appraisal(sale, Correction.Kind.REFUND, 10), "", Payment.CASH, news -> {});

    assertThat(world.deskOf(restored).topUp(TestPilot.RIDER, news -> {}).holds())
        .containsExactly("No ticket.");
    assertThat(restored.sales().get("rides").corrected()).isTrue();
  }

  @Test
  void cardsThatWereMadeSinceAreRecoveredWithTheirTickets() throws IOException {
    world.giveCard();
    Desk restored = world.deskOf(backUp());
    world.desk(0).writeOff(TestPilot.RIDER, 1);
    world.cards.remove(TestPilot.RIDER);
    world.enrol(TestPilot.RIDER, 0, "single");
    world.enrol("8", 0, "city-month");

    assertThat(restored.enrol(Rider.of("8"), news -> {}).holds())
        .containsExactly("A pass for zone city, valid until 2027-03-31.");
    assertThatThrownBy(() -> restored.topUp(TestPilot.RIDER, news -> {}))
        .hasMessageContaining("not the card");
    assertThat(restored.recover(TestPilot.RIDER, news -> {}).holds())
        .singleElement()
        .asString()
        .startsWith("1 ride");

    world.cards.put("9", world.cards.get("8"));
    assertThatThrownBy(() -> restored.enrol(Rider.of("9"), news -> {}))
        .hasMessageContaining("not blank");
  }

  @Test
  void aBackupHasNoLetterAndAdmitsNobodyUntilConfirmed() throws IOException {
    Holding card = world.giveCard();
    world.office.staff().setPassword("ada", TestPilot.PASSWORD);
    String session = world.office.staff().logIn("ada", TestPilot.PASSWORD).orElseThrow();
    GateFolder gateFolder = world.gateFolder("a", "central");
    Files.writeString(world.pilot.folder().resolve("letters.csv"), card.firstHolderCode());
    Office restored = backUp();
    try (Stream<Path> files = Files.walk(folder.resolve("backup"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        assertThat(Files.readString(file, StandardCharsets.ISO_8859_1))
            .doesNotContain(card.firstHolderCode());
      }
    }

    assertThat(restored.staff().login(session)).isEmpty();
    assertThatThrownBy(() -> restored.staff().logIn("ada", TestPilot.PASSWORD))
        .hasMessageContaining("pilot restore");
    FareGate gate = gateAt(restored, gateFolder);
    assertThatThrownBy(gate::sync).hasMessageContaining("pilot restore");
    restored.staff().confirm("ada");
    restored.gates().confirm("a");
    assertThat(restored.staff().logIn("ada", TestPilot.PASSWORD)).isPresent();
    gate.sync();
  }

  private FareGate gateAt(Office office, GateFolder gate) {
    OfficeServer server = world.closing(new OfficeServer(office, Listener.loopback(0)));
    return world.closing(new FareGate(gate, office.clock(), server.uri()));
  }

  @Test
  void evenAPlainCopyLearnsFromAGateWhatItHasMissed() throws IOException {
    Office office = world.office;
    Holding card = world.giveCard();
    LossCode code = LossCode.generate();
    office.cards().keepLossHash(card, code.hash());
    office.riders().save(Rider.of("gone"));
    Stream.of("ada", "bob").forEach(name -> office.staff().setPassword(name, TestPilot.PASSWORD));
    GateFolder kept = world.gateFolder("kept", "central");
    world.gateFolder("stolen", "central");
    try (FareGate gate = new FareGate(kept, office.clock())) {
      gate.sync();
      PilotFiles.copy(world.pilot.folder(), folder.resolve("copy"));
      office.staff().remove("bob");
      office.gates().revoke("stolen");
      world.gateFolder("new", "airport");
      office.riders().reportLoss(code);
      office.riderData().erase("gone", "ada");
      office.seasons().start(Optional.empty(), office.today(), Rider.FOR_GOOD, Progress.NONE);
      world.tap(gate, TestPilot.RIDER);
      gate.sync();
    }

    Office copy = officeIn("copy");
    Keepsake real = office.recovery().keepsake();
    copy.recovery().recall(new Keepsake("", real.content(), Secrets.random(32)));
    assertThat(copy.staff().names()).containsExactly("ada", "bob");
    assertThat(copy.riders().lostCodes()).containsExactly(code.text());

    gateAt(copy, kept).sync();
    assertThat(copy.staff().names()).containsExactly("ada");
    assertThat(copy.gateWatch().over(Reports.Days.ALL))
        .map(GateHealth::name, GateHealth::revoked, gate -> gate.counts().taps())
        .containsExactlyInAnyOrder(
            tuple("kept", false, 1L), tuple("stolen", true, 0L), tuple("new", false, 0L));
    assertThat(copy.gates().suspended()).containsExactly("new");
    assertThat(copy.riders().find("gone")).isEmpty();
    assertThat(copy.cards().active(TestPilot.RIDER)).isEmpty();
    assertThat(copy.briefing("central")).isEqualTo(office.briefing("central"));
  }

  @Test
  void aPassThatWasGivenBackSinceStaysOffTheCard() throws IOException {
    world.giveCard();
    world.sell("city-month");
    Desk restored = world.deskOf(backUp());
    Appraisal whole = Appraisal.whole(world.office.sales().of(TestPilot.RIDER).get(0));
    world.desk(0).takeBack(whole, "", Payment.CASH, news -> {});
    assertThat(restored.topUp(TestPilot.RIDER, news -> {}).holds()).containsExactly("No ticket.");
    assertThatThrownBy(() -> restored.takeBack(whole, "", Payment.CASH, news -> {}))
        .hasMessageContaining("already been corrected");
  }
}
