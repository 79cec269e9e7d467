package org.veilcard.conformance.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.veilcard.card.EntryOutcome.NO;
import static org.veilcard.card.EntryOutcome.YES;
import static org.veilcard.conformance.fixture.Samples.NOON;
import static org.veilcard.credentials.Scheme.UPROVE_P256;

import java.io.IOException;
import java.util.HexFormat;
import java.util.Iterator;
import org.veilcard.card.Card;
import org.veilcard.card.CardInfo;
import org.veilcard.card.CardRefusedException;
import org.veilcard.card.DeskKeys;
import org.veilcard.card.Exchange;
import org.veilcard.card.GateKeys;
import org.veilcard.card.GateSession;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.StatusWord;
import org.veilcard.conformance.fixture.CardState;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.Expect;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.conformance.fixture.TestCard;
import org.veilcard.conformance.fixture.Wiretap;
import org.veilcard.credentials.Request;

/** The gate's channel under stored keys, in which only the chain of MACs makes a message fresh. */
class QuickChannelTest {
  @CardTest(UPROVE_P256)
  void aRecordedTapIsWorthNothingToEitherSide(Rig rig) throws IOException {
    TestCard card = rig.operatorWithPass(2);
    Request zone = rig.request("zone");
    Wiretap recorded = new Wiretap(card);
    GateSession.open(recorded, Samples.desk().gateKeys()).enter(Samples.entry(NOON, zone), true);

    CardState before = card.state();
    byte[] last = {};
    for (Exchange exchange : recorded.exchanges()) {
      last = card.transport().transmit(exchange.command()).response();
      if (last.length == 2 && last[0] == 0x69) {
        break;
      }
    }
    assertThat(last).containsExactly(0x69, 0x88);
    assertThat(card.state()).isEqualTo(before);

    // A bare yes has no proof in it, so the channel alone must tie it to the question.
    recorded = new Wiretap(card);
    assertThat(
            GateSession.open(recorded, Samples.desk().gateKeys()).enteredAfter(NOON - 1).outcome())
        .isEqualTo(YES);
    Iterator<Exchange> script = recorded.exchanges().iterator();
    Wiretap impostor = new Wiretap(card);
    impostor.changeResponses(real -> script.next().response());
    GateSession fooled = GateSession.open(impostor, Samples.desk().gateKeys());
    assertThat(catchThrowable(() -> fooled.enteredAfter(NOON - 1)))
        .hasMessageContaining("not authentic");
  }

  @CardTest
  void takesEitherOfTheCardsKeysAndNoOther(Rig rig) throws IOException {
    TestCard card = rig.operator();
    GateKeys oneAhead = Samples.desk().withNewGateKey().gateKeys();
    GateKeys twoAhead = Samples.desk().withNewGateKey().withNewGateKey().gateKeys();
    assertThat(GateSession.open(card.transport(), oneAhead).enteredAfter(0).outcome())
        .isEqualTo(NO);
    GateSession stranger = GateSession.open(card.transport(), twoAhead);
    assertThat(Expect.refusal(StatusWord.CHANNEL_FAILED, () -> stranger.enteredAfter(0)).reason())
        .isEqualTo(CardRefusedException.Reason.WRONG_KEY);

    DeskKeys rotated = Samples.desk().withNewGateKey();
    card.asAdmin().updateKeys(rotated);
    GateKeys onlyTheNewOne = rotated.withNewGateKey().gateKeys();
    assertThat(GateSession.open(card.transport(), onlyTheNewOne).enteredAfter(0).outcome())
        .isEqualTo(NO);
  }

  @CardTest
  void greetingGivesNoRightsAndNoValueTwice(Rig rig) throws IOException {
    TestCard card = rig.operator();
    Card stranger = card.connect();
    byte[] first = Expect.status(StatusWord.OK, stranger, Instruction.GREET.with(0));
    assertThat(Expect.status(StatusWord.OK, stranger, Instruction.GREET.with(0)))
        .hasSize(14)
        .isNotEqualTo(first);
    Expect.status(StatusWord.NOT_ALLOWED, stranger, Instruction.ASK.with(1, new byte[20]));
    Expect.status(StatusWord.NOT_ALLOWED, card.asGate(), Instruction.GREET.with(0));
  }

  @CardTest(UPROVE_P256)
  void anEavesdropperCannotAcknowledgeAndGetsOneTry(Rig rig) throws IOException {
    TestCard card = rig.operatorWithPass(1);
    assumeTrue(card.connect().info().features().contains(CardInfo.Feature.REFILL), "no receipts");
    Wiretap overheard = new Wiretap(card);
    GateSession gate = GateSession.open(overheard, Samples.desk().gateKeys());
    gate.enter(Samples.entry(NOON, rig.request("zone")), true);
    byte[] reply = overheard.exchanges().get(overheard.exchanges().size() - 1).response();
    String sentHalf = HexFormat.of().formatHex(reply, reply.length - 10, reply.length - 2);
    assertThat(card.send("80 AC 00 00 08" + sentHalf)).isEqualTo("6985");
    Expect.refusal(StatusWord.WRONG_STATE, () -> gate.acknowledge(true));
    assertThat(card.asHolder().entryCounts().value().unacknowledged()).isEqualTo(1);
  }

  @CardTest
  void anOpenCardIsNoCardForAGate(Rig rig) throws IOException {
    TestCard card = rig.open();
    Expect.refusal(StatusWord.WRONG_STATE, card::atGate);
    Expect.status(StatusWord.WRONG_STATE, card.connect(), Instruction.GREET.with(0));
  }
}
