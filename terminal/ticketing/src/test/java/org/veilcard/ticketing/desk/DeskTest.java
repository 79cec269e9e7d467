package org.veilcard.ticketing.desk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilcard.card.Card;
import org.veilcard.card.CardRefusedException;
import org.veilcard.card.HolderCode;
import org.veilcard.card.LossCode;
import org.veilcard.card.StoredCredential;
import org.veilcard.credentials.IssuerSession;
import org.veilcard.csv.CsvFile;
import org.veilcard.simulator.SimulatedCard;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.TestPilot;
import org.veilcard.ticketing.Wire;
import org.veilcard.ticketing.database.Database;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.Sale;
import org.veilcard.ticketing.setup.Pilot;

class DeskTest {
  @SuppressWarnings("UnnecessaryLambda")
  private static final Consumer<String> QUIETLY = news -> {};

  @TempDir Path folder;
  private TestPilot world;

  @BeforeEach
  void open() {
    world = new TestPilot(folder);
  }

  @AfterEach
  void close() throws Exception {
    world.close();
  }

  private Desk deskOn(Wire wire) {
    return new Desk(world.office, (rider, number, isNew) -> wire, OptionalInt.of(1));
  }

  private Receipt sell(String rider, String product) throws IOException {
    return world.desk(0).sell(new Order(Secrets.random(8), rider, product, 1), QUIETLY);
  }

  @Test
  void aSaleThatIsInterruptedIsDeliveredOnce() throws IOException {
    interruptSales(Wire::losingReply, 4);
  }

  @Test
  @Tag("exhaustive")
  void aSaleThatIsInterruptedAtAnyReplyOrWriteIsDeliveredOnce() throws IOException {
    interruptSales(Wire::losingReply, 1);
    interruptSales(Wire::cutAfterWrite, 1);
  }

  /** Breaks a first sale of two rides at every {@code stride}th point, until one gets through. */
  private void interruptSales(BiFunction<Wire, Integer, Wire> fault, int stride)
      throws IOException {
    String rider = Secrets.random(4);
    world.enrol(rider, 0);
    SimulatedCard empty = world.cards.get(rider);
    int sales = 0;
    boolean broke = true;
    for (int point = 1; broke; point += stride) {
      try (SimulatedCard card = empty.copy()) {
        world.cards.put(rider, card);
        Order order = new Order(rider + point, rider, "single", 2);
        Desk faulty = deskOn(fault.apply(world.present(rider), point));
        Throwable failure = catchThrowable(() -> faulty.sell(order, QUIETLY));
        broke = failure instanceof IOException;
        assertThat(broke || failure == null).as("point %d: %s", point, failure).isTrue();
        world.desk(0).sell(order, QUIETLY);
        assertThat(world.rides(rider)).as("point %d", point).isEqualTo(2);
        assertThat(world.office.sales().of(rider)).hasSize(++sales).allMatch(Sale::delivered);
      }
    }
    assertThat(sales).isGreaterThan(4);
  }

  @Test
  void aCardThatKeepsDroppingSignedRidesIsReplacedAndTheRiderLosesNone() throws IOException {
    world.enrol("7", 0);
    Order order = new Order("dropped", "7", "single", 1);
    for (int attempt = 0; attempt <= IssuerSession.SPARE_SIGNATURES; attempt++) {
      // Step 3 of ISSUE STEP carries the signature.
      Desk faulty = deskOn(world.present("7").losingCommands(c -> c[1] == 0x46 && c[3] == 3));
      assertThatThrownBy(() -> faulty.sell(order, QUIETLY)).isInstanceOf(IOException.class);
    }
    assertThatThrownBy(() -> world.desk(0).topUp("7", QUIETLY))
        .hasMessageContaining("Empty the card");

    world.desk(0).empty("7", QUIETLY);
    world.cards.remove("7");
    world.desk(0).enrol("7", QUIETLY);
    assertThat(world.rides("7")).isOne();
  }

  @Test
  void aSaleThatWasLeftHalfDoneIsFinishedBeforeTheNextAndOnlyOnItsOwnCard() throws IOException {
    world.enrol("7", 0);
    world.enrol("8", 0);
    Order order = new Order("first", "7", "ten", 1);
    assertThatThrownBy(() -> deskOn(world.present("7").losingReply(25)).sell(order, QUIETLY))
        .isInstanceOf(IOException.class);
    assertThat(world.rides("7")).isBetween(1, 9);
    assertThatThrownBy(() -> deskOn(world.present("8")).sell(order, QUIETLY))
        .hasMessageContaining("not the card of 7");
    sell("7", "single");
    assertThat(world.rides("7")).isEqualTo(11);
    assertThat(world.rides("8")).isZero();
  }

  @Test
  void aBatchResumesWhereItStopped() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("riders.csv"),
            "Rider;Category;Product;Quantity;Email\n7;Student;single;2;x\n8;;;\n");
    RiderList first = world.closing(new RiderList(world.office, file, UTF_8, "march"));
    assertThat(first.ignoredColumns()).containsExactly("email");
    ListEntry seven = first.entries().toList().get(0);
    // SELECT and four keys come before PERSONALISE, so the desk cannot know whether that worked.
    assertThatThrownBy(() -> first.serve(seven, deskOn(world.present("7").losingReply(6)), QUIETLY))
        .isInstanceOf(IOException.class);
    for (int run = 0; run < 2; run++) {
      RiderList again = world.closing(new RiderList(world.office, file, UTF_8, "march"));
      for (ListEntry entry : again.entries().toList()) {
        assertThat(again.isDone(entry)).isEqualTo(run == 1);
        again.serve(entry, world.desk(0), QUIETLY);
      }
    }
    assertThat(world.rides("7")).isEqualTo(2);
    assertThat(world.office.riders().get("7").category()).isEqualTo("student");

    RiderList april = world.closing(new RiderList(world.office, file, UTF_8, "april"));
    assertThat(april.entries()).map(april::isDone).containsExactly(false, false);
    assertThatThrownBy(() -> april.writeLetters(file))
        .hasMessageContaining("not a file of letters");

    Path letters = folder.resolve("letters.csv");
    april.writeLetters(letters);
    world
        .closing(new RiderList(world.office, Files.writeString(file, "rider\n8\n"), UTF_8, "may"))
        .writeLetters(letters);
    assertThat(CsvFile.of(letters, UTF_8).rows("rider"))
        .map(row -> row.text("rider"))
        .containsExactly("7", "8");
  }

  @Test
  void aBatchTopsUpARiderWhoBuysNothingUntilThatHasWorked() throws IOException {
    world.enrol("7", 0);
    assertThat(sell("7", "network-week").warnings())
        .singleElement()
        .asString()
        .contains("Few to hide among");
    Path file = Files.writeString(folder.resolve("riders.csv"), "rider\n7\n");
    RiderList list = world.closing(new RiderList(world.office, file, UTF_8, "week 11"));
    ListEntry entry = list.entries().toList().get(0);
    assertThatThrownBy(() -> list.serve(entry, deskOn(world.present("7").losingReply(4)), QUIETLY))
        .isInstanceOf(IOException.class);
    assertThat(list.isDone(entry)).isFalse();
    list.serve(entry, world.desk(1), QUIETLY);
    assertThat(list.isDone(entry)).isTrue();
    assertThat(world.credentials("7").get(0).shelves())
        .map(StoredCredential.Shelf::count)
        .containsExactly(1);
  }

  @Test
  void aMislaidLetterIsRepeatedAndAWrittenOffCardReplaced() throws IOException {
    world.enrol("7", 0);
    world.desk(0).resetPin("7");
    Claim claim = world.claim("7", world.desk(0).repeatLetter("7"));
    assertThatThrownBy(() -> world.desk(0).repeatLetter("7")).hasMessageContaining("erased");

    world.desk(0).writeOff("7", 1);
    world.cards.remove("7");
    List<Receipt.Secret> letter = world.desk(0).enrol("7", QUIETLY).letter();
    HolderCode first = HolderCode.parse(letter.get(1).value());
    assertThatThrownBy(() -> claim.applyTo(world.present("7"), first, letter.get(0).value()))
        .hasMessageContaining("another card");

    world.desk(0).reportLoss(claim.lossCode());
    assertThat(world.office.riders().lostCodes()).containsExactly(claim.lossCode());
    assertThat(world.office.cards().find("7").orElseThrow().number()).isEqualTo(2);
  }

  @Test
  void theOfficeNeverHoldsARidersCodesAndABackupIsAWholePilot() throws Exception {
    Receipt letter = world.enrol("7", 0);
    String pin = letter.letter().get(0).value();
    assertThatThrownBy(() -> world.desk(0).registerLossCode("7", pin))
        .hasMessageContaining("no loss code");
    Claim claim = world.claim("7", letter);
    HolderCode first = HolderCode.parse(letter.letter().get(1).value());
    claim.applyTo(world.present("7"), first, pin);
    assertThatThrownBy(() -> Card.connect(world.present("7")).openHolder(first))
        .isInstanceOf(CardRefusedException.class);

    world.office.recovery().backUp(folder.resolve("backup"));
    Pilot restored = Pilot.open(folder.resolve("backup"));
    assertThat(Files.readString(restored.databaseFile(), StandardCharsets.ISO_8859_1))
        .contains(LossCode.parse(claim.lossCode()).hash())
        .doesNotContain(claim.lossCode(), claim.holderCode(), first.text());
    Office office =
        new Office(
            restored,
            world.closing(Database.sqlite(restored.databaseFile())),
            world.office.clock());
    world.deskOf(office).sell(new Order("x", "7", "single", 1), QUIETLY);
    assertThat(world.rides("7")).isEqualTo(1);
  }
}
