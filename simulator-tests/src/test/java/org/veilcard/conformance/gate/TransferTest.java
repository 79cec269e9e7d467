package org.veilcard.conformance.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.veilcard.card.EntryOutcome.NOTHING_TO_SHOW;
import static org.veilcard.card.EntryOutcome.SHOWN;
import static org.veilcard.card.EntryOutcome.TRANSFER;
import static org.veilcard.card.EntryOutcome.UNFINISHED;
import static org.veilcard.conformance.fixture.Samples.NOON;
import static org.veilcard.credentials.Scheme.UPROVE_P256;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.veilcard.card.EntryOutcome;
import org.veilcard.card.EntryReply;
import org.veilcard.card.EntryRequest;
import org.veilcard.card.EntryRequest.TransferTerm;
import org.veilcard.card.GateSession;
import org.veilcard.card.channel.Aes;
import org.veilcard.card.wire.Instruction;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.PowerCuts;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.conformance.fixture.TestCard;
import org.veilcard.credentials.Request;

/** Entries that are free because of an earlier one. */
class TransferTest {
  private static final int HOUR = 3600;

  private long station;

  @CardTest(UPROVE_P256)
  void aTransferTakesNoTokenWithinItsTimeAndCount(Rig rig) throws IOException {
    TestCard card = rig.operatorWithPass(3);
    Request ride = rig.request("zone");
    assertThat(travel(card, NOON, ride, ride, 2)).isEqualTo(SHOWN);
    assertThat(travel(card, NOON + 60, ride, ride, 2)).isEqualTo(TRANSFER);
    assertThat(travel(card, NOON + HOUR - 1, ride, ride, 2)).isEqualTo(TRANSFER);
    assertThat(travel(card, NOON + HOUR - 1, ride, ride, 2)).as("the third").isEqualTo(SHOWN);

    // The time runs from the paid entry, and not from the last transfer.
    assertThat(travel(card, NOON + HOUR + 60, ride, ride, 2)).isEqualTo(TRANSFER);
    assertThat(travel(card, NOON + 2 * HOUR - 1, ride, ride, 2)).isEqualTo(SHOWN);
    assertThat(card.state().credentials().get(0).tokens()).isZero();
    assertThat(travel(card, NOON + 2 * HOUR, ride, ride, 2))
        .as("after the last")
        .isEqualTo(TRANSFER);
    assertThat(card.asHolder().entryCounts().value().transfers()).isEqualTo(4);
  }

  @CardTest(UPROVE_P256)
  void aWrongGuessAtTheRideEndsTheJourney(Rig rig) throws IOException {
    TestCard card = rig.operatorWithPass(1);
    Request ride = rig.request("zone");
    Request other = Samples.issuer(rig.scheme(), Samples.type("other")).request();
    assertThat(travel(card, NOON, ride, ride, 1)).isEqualTo(SHOWN);
    assertThat(travel(card, NOON, ride, other, 1)).isEqualTo(NOTHING_TO_SHOW);
    assertThat(travel(card, NOON, ride, ride, 1)).isEqualTo(NOTHING_TO_SHOW);
  }

  @CardTest(UPROVE_P256)
  void noTermBuysMoreThanSevenTransfers(Rig rig) throws IOException {
    TestCard card = rig.operatorWithPass(1);
    Request ride = rig.request("zone");
    travel(card, NOON, ride, ride, 1);
    List<Integer> outcomes = new ArrayList<>();
    for (int i = 0; i <= TransferTerm.MAX_COUNT; i++) {
      byte[] request = request(NOON, ride, ride, 1).toBytes();
      request[29 + 12] = (byte) 0xFF;
      outcomes.add((int) card.asGate().session().call(Instruction.ENTER.with(0, request))[0]);
    }
    assertThat(outcomes).containsExactly(0x15, 0x15, 0x15, 0x15, 0x15, 0x15, 0x15, 0x13);
  }

  @CardTest
  void anEntryThatCostNothingGivesNoTransfer(Rig rig) throws IOException {
    TestCard card = rig.operatorWithPass(1);
    Request pass = rig.request("zone");
    assertThat(travel(card, NOON, pass, pass, 7)).isEqualTo(SHOWN);
    assertThat(travel(card, NOON, pass, pass, 7)).isEqualTo(SHOWN);
  }

  @CardTest(UPROVE_P256)
  void aTransferCutAtAnyWriteStaysFreeAndCountsOnce(Rig rig) throws IOException {
    TestCard card = rig.operatorWithPass(1);
    Request ride = rig.request("zone");
    travel(card, NOON, ride, ride, 2);
    EntryRequest entry = request(NOON, ride, ride, 2);
    new PowerCuts(card)
        .sweep(
            card::connect,
            unused -> card.atGate().enter(entry, false),
            () -> {
              GateSession gate = card.atGate();
              EntryReply reply = gate.enter(entry, false);
              if (reply.outcome() == UNFINISHED) {
                reply = gate.retry(entry.nonce());
              }
              assertThat(reply.outcome()).isEqualTo(TRANSFER);
              assertThat(travel(card, NOON, ride, ride, 2)).isEqualTo(TRANSFER);
              assertThat(travel(card, NOON, ride, ride, 2)).isEqualTo(NOTHING_TO_SHOW);
            });
  }

  @CardTest(UPROVE_P256)
  void aTerminalBelievesNoTransferThatItDidNotOffer(Rig rig) throws IOException {
    Request ride = rig.request("zone");
    byte[] claim = new byte[33];
    claim[0] = 0x15;
    assertThat(EntryReply.parse(request(NOON, ride, ride, 1), claim).outcome()).isEqualTo(TRANSFER);
    assertThatThrownBy(() -> EntryReply.parse(Samples.entry(NOON, ride), claim))
        .hasMessageContaining("not offered");
  }

  /** Enters at a new station, where a ride of the type {@code paid} gives transfers for an hour. */
  private EntryOutcome travel(TestCard card, long time, Request ride, Request paid, int count)
      throws IOException {
    GateSession gate = card.atGate();
    EntryOutcome outcome = gate.enter(request(time, ride, paid, count), true).outcome();
    if (outcome == SHOWN || outcome == TRANSFER) {
      gate.acknowledge(true);
    }
    return outcome;
  }

  private EntryRequest request(long time, Request ride, Request paid, int count) {
    List<TransferTerm> terms = List.of(new TransferTerm(paid, time - HOUR, count));
    return new EntryRequest(Aes.randomBlock(), 1, ++station, time, terms, List.of(ride));
  }
}
