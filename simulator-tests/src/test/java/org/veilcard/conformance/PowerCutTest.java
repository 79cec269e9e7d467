package org.veilcard.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.veilcard.conformance.fixture.Samples.ADMIN_PIN;
import static org.veilcard.conformance.fixture.Samples.NOON;
import static org.veilcard.conformance.fixture.Samples.PIN;
import static org.veilcard.conformance.fixture.Samples.VALUES;
import static org.veilcard.conformance.fixture.Samples.WRONG_PIN;
import static org.veilcard.credentials.Scheme.BBS;
import static org.veilcard.credentials.Scheme.IDEMIX_1024;
import static org.veilcard.credentials.Scheme.UPROVE_P256;

import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.veilcard.card.Card;
import org.veilcard.card.CardInfo;
import org.veilcard.card.DeskKeys;
import org.veilcard.card.EntryRequest;
import org.veilcard.card.HolderCode;
import org.veilcard.card.LossCode;
import org.veilcard.card.SelfTest;
import org.veilcard.card.Showing;
import org.veilcard.card.wire.Commands;
import org.veilcard.card.wire.StatusWord;
import org.veilcard.conformance.fixture.CardState;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.Expect;
import org.veilcard.conformance.fixture.PowerCuts;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.conformance.fixture.TestCard;
import org.veilcard.conformance.fixture.Wiretap;
import org.veilcard.credentials.Capability;
import org.veilcard.credentials.Verifier;
import org.veilcard.simulator.Quirk;

/**
 * Every command that writes, cut once at each persistent write, or at a sample of issuance's many.
 * {@link EveryPowerCutTest} cuts each write both ways, and again during recovery.
 */
class PowerCutTest {
  private static final String NEW_PIN = "1111";

  PowerCuts cuts(TestCard card) throws IOException {
    return new PowerCuts(card).every(2);
  }

  PowerCuts cutsOfIssuance(TestCard card) throws IOException {
    return cuts(card).every(11);
  }

  @CardTest
  void personalising(Rig rig) throws IOException {
    TestCard card = rig.blank();
    PowerCuts cuts = cutsOfIssuance(card).andDuring(card::connect);
    CardState personalised = card.personaliseForOperator().state();
    cuts.sweep(
        card::connect,
        session ->
            session.personalise(
                PIN, ADMIN_PIN, Samples.desk(), Samples.HOLDER, Samples.DESK_SECRET),
        () -> {
          if (card.connect().info().state() == CardInfo.State.BLANK) {
            card.personaliseForOperator();
          }
          assertThat(card.state()).isEqualTo(personalised);
          card.asAdmin();
          card.asHolder();
        });
  }

  /** Personalising trusts an earlier self-test, so one that was cut short must not count. */
  @CardTest
  void testingABlankCardAgain(Rig rig) throws IOException {
    assumeTrue(rig.quirks().contains(Quirk.PUBLIC_POWERS_ONLY), "MULTOS has one route");
    TestCard card = rig.blank(spec -> spec.with(Quirk.PUBLIC_POWERS_ONLY));
    SelfTest whole = card.connect().selfTest().value();
    new PowerCuts(card)
        .every(11)
        .sweep(
            card::connect,
            Card::selfTest,
            () -> assertThat(card.personalise().asUser().selfTest().value()).isEqualTo(whole));
  }

  @CardTest
  void aWrongPinNeverRegainsATry(Rig rig) throws IOException {
    TestCard card = rig.open();
    Expect.refusal(StatusWord.WRONG_PIN | 2, () -> card.connect().verifyPin(WRONG_PIN));
    Set<Integer> tries = new HashSet<>();
    cuts(card)
        .every(1)
        .andDuring(card::asAdmin)
        .sweep(
            card::connect,
            session -> session.session().exchange(Commands.verify(Commands.USER_PIN, WRONG_PIN)),
            () -> tries.add(card.asAdmin().status().value().userTries()));
    assertThat(tries).contains(1).isSubsetOf(1, 2);
  }

  @CardTest
  void aTryIsDeductedBeforeThePinIsCompared(Rig rig) throws IOException {
    TestCard card = rig.open();
    Set<Integer> tries = new HashSet<>();
    cuts(card)
        .every(1)
        .sweep(
            card::connect,
            session -> session.verifyAdminPin(ADMIN_PIN),
            () -> tries.add(card.state().status().adminTries()));
    assertThat(tries).containsOnly(4, 5);
  }

  @CardTest
  void changingAPin(Rig rig) throws IOException {
    TestCard card = rig.open();
    cuts(card)
        .andDuring(card::asAdmin)
        .sweep(
            card::connect,
            session -> session.changePin(PIN, NEW_PIN),
            () -> assertThat(accepts(card, PIN) || accepts(card, NEW_PIN)).isTrue());
  }

  @CardTest
  void unblockingNeverOpensTheOldLogToTheNewPin(Rig rig) throws IOException {
    TestCard card = rig.openWithPass(1);
    card.asUser().setLog(true);
    card.connect().show(rig.request());
    cuts(card)
        .andDuring(card::connect)
        .sweep(
            card::connect,
            session -> session.unblock(ADMIN_PIN, NEW_PIN),
            () -> {
              if (!accepts(card, PIN)) {
                Card session = card.connect();
                session.verifyPin(NEW_PIN);
                session.setLog(true);
                assertThat(session.log().value()).isEmpty();
              }
            });
  }

  @CardTest
  void switchingTheLogOff(Rig rig) throws IOException {
    TestCard card = rig.openWithPass(1);
    card.asUser().setLog(true);
    card.connect().show(rig.request());
    cuts(card).leaveOldOrNew(card::asUser, session -> session.setLog(false), () -> {});
  }

  @CardTest
  void replacingKeys(Rig rig) throws IOException {
    TestCard card = rig.operator();
    DeskKeys next = Samples.desk().withNewGateKey().withNewGateKey().withNewDeskKey();
    cuts(card)
        .andDuring(card::connect)
        .sweep(
            card::asAdmin,
            session -> session.updateKeys(next),
            () -> {
              Card holder = card.asHolder();
              assertThat(holder.audit(List.of(), next.published()).value().findings())
                  .noneMatch(finding -> finding.text().contains("not a published"));
              holder.openDesk(next);
            });
  }

  @CardTest
  void settingTheHoldersCodes(Rig rig) throws IOException {
    TestCard card = rig.operator();
    HolderCode own = HolderCode.generate();
    LossCode loss = LossCode.generate();
    cuts(card)
        .sweep(
            card::asHolder,
            session -> {
              session.setLossCode(loss);
              session.setHolderCode(own);
            },
            () -> {
              if (catchThrowable(card::asHolder) != null) {
                card.connect().openHolder(own);
              } else if (!card.state().status().lossCodeSet()) {
                card.asHolder().setLossCode(loss);
              }
              assertThat(card.asUser().lossCodeHash().value()).isEqualTo(loss.hash());
            });
  }

  @CardTest({IDEMIX_1024, UPROVE_P256, BBS})
  void aFirstIssuance(Rig rig) throws IOException {
    TestCard card = rig.open();
    cutsOfIssuance(card)
        .leaveOldOrNew(
            card::asUser,
            session -> rig.issue(session, 1),
            () -> {
              if (card.state().credentials().isEmpty()) {
                rig.issue(card.asUser(), 1);
              }
              showsAndLeavesNothing(rig, card);
            });
  }

  @CardTest({IDEMIX_1024, UPROVE_P256, BBS})
  void aFurtherIssuance(Rig rig) throws IOException {
    TestCard card = stocked(rig, rig.open());
    Map<String, Object> values =
        rig.scheme().has(Capability.TOKENS) ? VALUES : Samples.valuesWith("zone", 3);
    cutsOfIssuance(card)
        .leaveOldOrNew(
            card::asUser,
            session -> session.issue(rig.issuer(), values),
            () -> showsAndLeavesNothing(rig, card));
  }

  @CardTest({IDEMIX_1024, UPROVE_P256, BBS})
  void preparing(Rig rig) throws IOException {
    TestCard card = stocked(rig, rig.open());
    cuts(card)
        .leaveOldOrNew(
            card::asUser,
            session -> Samples.prepare(session, rig.request("zone"), 1),
            () -> showsAndLeavesNothing(rig, card));
  }

  @CardTest
  void discarding(Rig rig) throws IOException {
    TestCard card = stocked(rig, rig.open());
    cuts(card)
        .leaveOldOrNew(
            card::asUser,
            session -> session.discardPrepared(rig.request("zone")),
            () -> showsAndLeavesNothing(rig, card));
  }

  @CardTest({IDEMIX_1024, UPROVE_P256, BBS})
  void removing(Rig rig) throws IOException {
    TestCard card = stocked(rig, rig.open());
    cuts(card)
        .leaveOldOrNew(
            card::asAdmin,
            session -> session.remove(rig.issuer().publicHalf().typeId()),
            () -> showsAndLeavesNothing(rig, card));
  }

  @CardTest({IDEMIX_1024, UPROVE_P256, BBS})
  void showingSpendsBeforeItsFirstByteLeaves(Rig rig) throws IOException {
    TestCard card = stocked(rig, rig.open());
    card.asUser().setLog(true);
    Wiretap tap = new Wiretap(card);
    cuts(card)
        .leaveOldOrNew(
            () -> {
              Card session = Card.connect(tap);
              tap.exchanges().clear();
              return session;
            },
            session -> session.show(rig.request("zone")),
            () -> {
              if (tap.exchanges().stream().anyMatch(exchange -> exchange.response().length > 2)) {
                assertThat(card.state().prepared()).isZero();
              }
              showsAndLeavesNothing(rig, card);
            });
  }

  @CardTest({IDEMIX_1024, UPROVE_P256})
  void aTapThatComputesOverAnUnfinishedOne(Rig rig) throws IOException {
    TestCard card = stocked(rig, rig.operator());
    card.atGate().enter(Samples.entry(NOON, rig.request("zone")), false);
    EntryRequest entry = Samples.entry(NOON + 3600, rig.request("zone"));
    cuts(card)
        .sweep(
            card::connect,
            unused -> card.atGate().enter(entry, true),
            () -> {
              card.atGate()
                  .enter(entry, true)
                  .shown()
                  .ifPresent(shown -> Verifier.verifySaved(rig.request("zone"), shown.proof()));
              assertThat(card.state().credentials().get(0).tokens())
                  .isEqualTo(rig.scheme().has(Capability.TOKENS) ? 1 : 0);
              showsAndLeavesNothing(rig, card);
            });
  }

  /** Gives a card the pass, with one showing prepared and any scheme's tokens for three. */
  private static TestCard stocked(Rig rig, TestCard card) throws IOException {
    Card session = card.asUser();
    rig.issue(session, 3);
    Samples.prepare(session, rig.request("zone"), 1);
    return card;
  }

  /** Whatever the card lists still works, and removing it frees the whole pool. */
  private static void showsAndLeavesNothing(Rig rig, TestCard card) throws IOException {
    Card session = card.asUser();
    CardState state = CardState.of(session);
    if (!state.credentials().isEmpty()) {
      for (int i = 0; i < Math.max(1, state.prepared()); i++) {
        Showing showing = session.show(rig.request("zone"));
        assertThat(showing.prepared()).isEqualTo(state.prepared() > 0);
        assertThat(state.values().get(0)).containsAllEntriesOf(showing.attributes());
      }
      session.verifyAdminPin(ADMIN_PIN);
      session.remove(rig.issuer().publicHalf().typeId());
    }
    assertThat(session.status().value().freeBytes()).isEqualTo(state.status().poolBytes());
  }

  private static boolean accepts(TestCard card, String pin) throws IOException {
    return card.connect().session().exchange(Commands.verify(Commands.USER_PIN, pin)).ok();
  }
}
