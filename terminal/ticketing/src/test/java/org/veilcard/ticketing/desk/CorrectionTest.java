package org.veilcard.ticketing.desk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilcard.card.Card;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Scheme;
import org.veilcard.simulator.CardSpec;
import org.veilcard.simulator.Platform;
import org.veilcard.simulator.SimulatedCard;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.TestPilot;
import org.veilcard.ticketing.Wire;
import org.veilcard.ticketing.office.Correction;
import org.veilcard.ticketing.office.Payment;
import org.veilcard.ticketing.office.Rider;
import org.veilcard.ticketing.office.Sale;

/** Voids, refunds and exchanges, and sales that must not be charged. */
class CorrectionTest {
  @TempDir Path folder;
  @AutoClose private TestPilot world;

  @BeforeEach
  void open() throws IOException {
    world = new TestPilot(folder);
    world.giveCard();
  }

  private Sale latest() {
    return world.office.sales().of(TestPilot.RIDER).get(0);
  }

  private Appraisal appraise(Sale sale, Correction.Kind kind) throws IOException {
    return world.desk(0).appraise(sale, kind, news -> {});
  }

  private Receipt takeBack(Appraisal worth) throws IOException {
    return world.desk(0).takeBack(worth, "why not", Payment.CASH, news -> {});
  }

  @Test
  void aRefundPaysForTheRidesThatTheCardStillHas() throws IOException {
    world.sell(new Order("three", TestPilot.RIDER, "single", 3));
    Sale three = latest();
    world.sell("single");
    Appraisal before = appraise(three, Correction.Kind.REFUND);
    world.tap(world.gate("a", "central"), TestPilot.RIDER);
    assertThatThrownBy(() -> takeBack(before)).hasMessageContaining("2 of 3 rides are now unused");
    assertThatThrownBy(() -> takeBack(Appraisal.whole(three)))
        .hasMessageContaining("takes a refund");

    Appraisal now = appraise(three, Correction.Kind.REFUND);
    assertThat(takeBack(now).done().get(0)).contains("Give back 5.00 EUR");
    assertThatThrownBy(() -> takeBack(now)).hasMessageContaining("already been corrected");
    assertThat(world.rides(TestPilot.RIDER)).isEqualTo(1);
    assertThat(world.book()).containsExactlyInAnyOrder("SALE 750", "SALE 250", "REFUND -500");
  }

  @Test
  void aVoidedRenewalLeavesTheOldPassAndARefundedOneLeavesNone() throws IOException {
    world.sell("city-month");
    Sale march = latest();
    assertThat(world.sell("city-month").holds()).singleElement().asString().contains("2027-04-30");
    assertThat(takeBack(Appraisal.whole(latest())).holds())
        .singleElement()
        .asString()
        .contains("2027-03-31");

    world.pass(Duration.ofDays(10));
    assertThatThrownBy(() -> takeBack(Appraisal.whole(march)))
        .hasMessageContaining("only on its own day");
    Appraisal worth = appraise(march, Correction.Kind.REFUND);
    assertThat(worth.share() + ", " + worth.amount()).isEqualTo("11 of 22 days, 27.50 EUR");
    takeBack(worth);
    assertThat(world.credentials(TestPilot.RIDER)).isEmpty();
    assertThat(world.book())
        .containsExactlyInAnyOrder("SALE 5500", "SALE 5500", "VOID -5500", "REFUND -2750");
  }

  @Test
  void anExchangeSettlesTheDifferenceOnce() throws IOException {
    world.sell("city-month");
    Sale old = latest();
    Order order = new Order("week", TestPilot.RIDER, "network-week", 1);
    Order agreed = order.agreeingTo(new Till(world.office, old::equals).quote(order), Payment.CASH);
    Appraisal worth = appraise(old, Correction.Kind.EXCHANGE);
    Receipt receipt = world.desk(0).exchange(worth, agreed, news -> {});
    assertThat(receipt.done().get(0)).endsWith("Give back 31.00 EUR.");
    assertThat(receipt.holds()).containsExactly("A pass for all zones, valid until 2027-03-14.");
    world.desk(0).exchange(worth, agreed, news -> {});
    assertThat(world.book()).containsExactlyInAnyOrder("SALE 5500", "EXCHANGE -5500", "SALE 2400");
  }

  @Test
  void aRefundThatIsInterruptedLosesNoRideAndPaysOnce() throws IOException {
    interruptRefunds(9);
  }

  @Test
  @Tag("exhaustive")
  void aRefundThatIsInterruptedAtAnyReplyLosesNoRideAndPaysOnce() throws IOException {
    interruptRefunds(1);
  }

  /** The rider keeps one ride throughout, and buys and gives back a second. */
  private void interruptRefunds(int stride) throws IOException {
    world.sell("single");
    Set<Boolean> endings = new HashSet<>();
    boolean broke = true;
    for (int point = stride; broke; point += stride) {
      if (world.rides(TestPilot.RIDER) == 1) {
        world.sell("single");
      }
      Wire wire = world.present(TestPilot.RIDER).losingReply(point);
      Desk faulty = new Desk(world.office, (rider, number, isNew) -> wire, OptionalInt.of(0));
      Appraisal worth = new Appraisal(latest(), Correction.Kind.REFUND, 1);
      try {
        broke = !faulty.takeBack(worth, "", Payment.CASH, news -> {}).warnings().isEmpty();
        assertThat(latest().corrected()).isTrue();
      } catch (IOException pulledAway) {
        assertThat(latest().corrected()).as("the clerk hears of every refund").isFalse();
      }
      world.desk(0).topUp(TestPilot.RIDER, news -> {});
      assertThat(world.rides(TestPilot.RIDER))
          .as("point %d", point)
          .isEqualTo(latest().corrected() ? 1 : 2);
      endings.add(latest().corrected());
    }
    assertThat(endings).hasSize(2);
  }

  @Test
  void aSaleThatFillsTheCardHalfwayIsVoidAndLeavesTheOtherRides() throws IOException {
    world.cards.put("8", SimulatedCard.blank(CardSpec.of(Platform.JAVA_CARD).withPoolPages(16)));
    world.enrol("8", 0, "single");
    assertThatThrownBy(() -> world.sell(new Order("many", "8", "ten", 2)))
        .hasMessageContainingAll("no room", "Nothing is charged");
    assertThat(world.rides("8")).isOne();
    assertThat(world.book()).containsExactlyInAnyOrder("SALE 250", "SALE 4200", "VOID -4200");
    assertThat(world.desk(0).empty("8", news -> {}).done())
        .anyMatch(text -> text.contains("1 ride"));
  }

  @Test
  void aFullCardsPassMakesWayForTheNext() throws IOException {
    world.cards.put("8", SimulatedCard.blank(CardSpec.of(Platform.JAVA_CARD).withPoolPages(24)));
    world.enrol("8", 0, "city-month");
    world.sell(new Order("first", "8", "single", 1));
    int room = (int) world.openCard("8").status().value().freeBytes() / 256;
    world.sell(new Order("rest", "8", "single", room));

    assertThat(world.sell(new Order("april", "8", "city-month", 1)).holds())
        .contains("A pass for zone city, valid until 2027-04-30.");
  }

  @Test
  void aCardWithoutRoomIsChargedNothing() throws IOException {
    Card card = world.openCard(TestPilot.RIDER);
    Issuer key = Issuer.demo(Scheme.UPROVE_P256, CredentialType.parse("other", "x:int"));
    for (int slot = card.status().value().slots(); slot > 0; slot--) {
      card.issue(
          key.derive(key.type().withTokenInformation(new byte[] {(byte) slot})), Map.of("x", 1L));
    }
    for (String product : List.of("ten", "city-month")) {
      assertThatThrownBy(() -> world.sell(product))
          .hasMessageContainingAll("no room", "Nothing is charged");
    }
    assertThat(world.book())
        .containsExactlyInAnyOrder("SALE 2100", "VOID -2100", "SALE 5500", "VOID -5500");
  }

  @Test
  void anEmptiedCardsTicketsGoOntoTheNextButALostCardsRidesDoNot() throws IOException {
    world.sell("city-month");
    world.sell("single");
    world.desk(0).empty(TestPilot.RIDER, news -> {});
    assertThat(world.office.cards().active(TestPilot.RIDER)).isEmpty();
    world.cards.remove(TestPilot.RIDER);
    assertThat(world.desk(0).enrol(TestPilot.RIDER, news -> {}).holds()).hasSize(2);
    assertThat(appraise(latest(), Correction.Kind.REFUND).unused()).isEqualTo(1);

    assertThatThrownBy(() -> world.desk(0).writeOff(TestPilot.RIDER, 1))
        .hasMessageContaining("nothing was written off");
    world.desk(0).writeOff(TestPilot.RIDER, 2);
    Appraisal pass = Appraisal.whole(world.office.sales().of(TestPilot.RIDER).get(1));
    assertThatThrownBy(() -> takeBack(pass)).hasMessageContaining("supervisor can refund");
    world.cards.remove(TestPilot.RIDER);
    assertThat(world.desk(0).enrol(TestPilot.RIDER, news -> {}).holds()).hasSize(1);
    assertThatThrownBy(() -> appraise(latest(), Correction.Kind.REFUND))
        .hasMessageContaining("lost with a card");
  }

  @Test
  void theWrongRidersPageLocksNoCardOut() throws IOException {
    world.office.riders().save(Rider.of("8"));
    world.office.cards().adopt("8", 1, 1, Secrets.random(16), "12345678");
    Desk mistaken =
        new Desk(
            world.office,
            (rider, number, isNew) -> world.present(TestPilot.RIDER),
            OptionalInt.of(0));
    for (int i = 0; i < 6; i++) {
      assertThatThrownBy(() -> mistaken.topUp("8", news -> {}))
          .hasMessage("This is not the card of 8.");
    }
    assertThat(world.sell("single").holds()).singleElement().asString().startsWith("1 ride");
  }
}
