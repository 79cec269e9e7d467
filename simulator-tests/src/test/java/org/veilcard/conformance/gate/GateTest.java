package org.veilcard.conformance.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.veilcard.card.EntryOutcome.NO;
import static org.veilcard.card.EntryOutcome.NOTHING_SPENT;
import static org.veilcard.card.EntryOutcome.NOTHING_TO_SHOW;
import static org.veilcard.card.EntryOutcome.NOT_PREPARED;
import static org.veilcard.card.EntryOutcome.PASSED_BACK;
import static org.veilcard.card.EntryOutcome.SHOWN;
import static org.veilcard.card.EntryOutcome.TOKEN_SPENT;
import static org.veilcard.card.EntryOutcome.UNFINISHED;
import static org.veilcard.card.EntryOutcome.UNFINISHED_ELSEWHERE;
import static org.veilcard.card.EntryOutcome.YES;
import static org.veilcard.conformance.fixture.Samples.NOON;
import static org.veilcard.credentials.Scheme.BBS;
import static org.veilcard.credentials.Scheme.IDEMIX_1024;
import static org.veilcard.credentials.Scheme.IDEMIX_2048;
import static org.veilcard.credentials.Scheme.UPROVE_2048;
import static org.veilcard.credentials.Scheme.UPROVE_P256;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.veilcard.card.EntryCounts;
import org.veilcard.card.EntryOutcome;
import org.veilcard.card.EntryReply;
import org.veilcard.card.EntryRequest;
import org.veilcard.card.GateSession;
import org.veilcard.card.LossCode;
import org.veilcard.card.LostCards;
import org.veilcard.card.channel.Aes;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.StatusWord;
import org.veilcard.conformance.fixture.CardState;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.Expect;
import org.veilcard.conformance.fixture.PowerCuts;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.conformance.fixture.TestCard;
import org.veilcard.credentials.Capability;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Verifier;

/** ENTER, ASK and ACKNOWLEDGE: passback, torn taps, inspection and the loss tag. */
class GateTest {
  private static final int WINDOW = 600;

  @CardTest({IDEMIX_1024, IDEMIX_2048, UPROVE_P256, UPROVE_2048, BBS})
  void admitsOnceAndRefusesPassback(Rig rig) throws IOException {
    TestCard card = stocked(rig, 4);
    Request zone = rig.request("zone");
    Samples.admit(card, Samples.entry(NOON, zone));
    for (long offset : new long[] {0, WINDOW - 1, -(WINDOW - 1)}) {
      assertThat(enter(card, Samples.entry(NOON + offset, zone))).isEqualTo(PASSED_BACK);
    }
    assertThat(enter(card, at(1, Samples.STATION, NOON + 1, zone))).isEqualTo(PASSED_BACK);
    assertThat(card.state().prepared()).isEqualTo(3);
    Samples.admit(card, Samples.entry(NOON + WINDOW, zone));
    Samples.admit(card, Samples.entry(NOON, zone));
    Samples.admit(card, at(Samples.GATE, Samples.STATION ^ 0x0100_0000, NOON, zone));
  }

  @CardTest
  void comparesTimesAcrossEveryCarry(Rig rig) throws IOException {
    TestCard card = rig.operatorWithPass(8);
    Request zone = rig.request("zone");
    for (long edge : new long[] {1L << 15, 1L << 16, 1L << 31, 1L << 32}) {
      Samples.prepare(card.asDesk(), zone, 2); // A small card cannot hold all eight at once.
      Samples.admit(card, Samples.entry(edge - 300, zone));
      assertThat(enter(card, Samples.entry(edge + 299, zone))).isEqualTo(PASSED_BACK);
      assertThat(card.atGate().enteredAfter(edge).outcome()).isEqualTo(NO);
      Samples.admit(card, Samples.entry(edge - 300 + (1L << 16), zone));
      assertThat(card.atGate().enteredAfter(edge - 1).outcome()).isEqualTo(YES);
    }
  }

  @CardTest
  void aGateGetsOneWrongGuessAtTheLastStationAndTime(Rig rig) throws IOException {
    TestCard card = stocked(rig, 2);
    Request absent = absent(rig);
    for (EntryRequest wrong :
        List.of(at(1, 1, NOON, absent), Samples.entry(NOON - WINDOW, absent))) {
      Samples.admit(card, Samples.entry(NOON, rig.request("zone")));
      assertThat(enter(card, Samples.entry(NOON, absent))).isEqualTo(PASSED_BACK);
      assertThat(enter(card, wrong)).isEqualTo(NOTHING_TO_SHOW);
      assertThat(enter(card, Samples.entry(NOON, absent))).isEqualTo(NOTHING_TO_SHOW);
    }
  }

  @CardTest
  void aFirstEntryIsNeverPassback(Rig rig) throws IOException {
    Samples.admit(stocked(rig, 1), at(0, 0, 0, rig.request("zone")));
  }

  @CardTest({IDEMIX_1024, UPROVE_P256})
  void aRetryLearnsOnlyWhetherTheEntryAnsweredItsRequest(Rig rig) throws IOException {
    TestCard card = stocked(rig, 2);
    card.asHolder().setLog(true);
    Request zone = rig.request("zone");
    EntryRequest torn = Samples.entry(NOON, zone);
    assertThat(enter(card, torn)).isEqualTo(SHOWN);
    assertThat(enter(card, at(1, Samples.STATION, NOON, zone))).isEqualTo(UNFINISHED_ELSEWHERE);

    GateSession gate = card.atGate();
    Expect.refusal(StatusWord.WRONG_STATE, () -> gate.retry(torn.nonce()));
    assertThat(gate.enter(torn, true).outcome()).as("the very same request").isEqualTo(UNFINISHED);
    assertThat(gate.retry(Aes.randomBlock()).outcome()).isEqualTo(NO);
    Expect.refusal(StatusWord.WRONG_STATE, () -> gate.acknowledge(false));
    assertThat(gate.retry(torn.nonce()).outcome()).isEqualTo(fare(rig));
    gate.acknowledge(true);

    assertThat(enter(card, torn)).isEqualTo(PASSED_BACK);
    assertThat(card.state().prepared()).isEqualTo(1);
    assertThat(card.state().log()).hasSize(1);
    assertThat(card.asHolder().entryCounts().value())
        .isEqualTo(new EntryCounts(0, 0, 1, 0, 0, 5, 0));
  }

  @CardTest({IDEMIX_1024, UPROVE_P256, BBS})
  void aTapCutAtAnyWriteIsChargedOnceOrNotAtAll(Rig rig) throws IOException {
    TestCard card = stocked(rig, 2);
    card.asHolder().setLog(true);
    EntryRequest entry = Samples.entry(NOON, rig.request("zone"));
    new PowerCuts(card)
        .sweep(
            card::connect,
            unused -> Samples.admit(card, entry),
            () -> {
              GateSession gate = card.atGate();
              EntryOutcome second = gate.enter(entry, false).outcome();
              if (second != SHOWN) {
                assertThat(second).isIn(UNFINISHED, PASSED_BACK);
                assertThat(gate.retry(entry.nonce()).outcome()).isEqualTo(fare(rig));
              }
              CardState state = card.state();
              assertThat(state.prepared()).isEqualTo(1);
              assertThat(state.log()).hasSize(1);
            });
  }

  @CardTest({IDEMIX_1024, UPROVE_P256})
  void aRiderWhoIsTurnedAwayMayTryAgain(Rig rig) throws IOException {
    TestCard card = stocked(rig, 2);
    EntryRequest entry = Samples.entry(NOON, rig.request("zone"));
    GateSession gate = card.atGate();
    gate.enter(entry, false);
    gate.acknowledge(false);
    Expect.refusal(StatusWord.WRONG_STATE, () -> gate.acknowledge(false));
    assertThat(gate.enteredAfter(NOON - 1).outcome()).isEqualTo(NO);
    Samples.admit(gate, entry);
    assertThat(card.state().prepared()).isZero();
  }

  @CardTest({IDEMIX_1024, UPROVE_2048, BBS})
  void computesForSecondsOnlyWhenAllowed(Rig rig) throws IOException {
    TestCard card = rig.operatorWithPass(1);
    Request zone = rig.request("zone");
    CardState before = card.state();
    assertThat(enter(card, Samples.entry(NOON, zone))).isEqualTo(NOT_PREPARED);
    assertThat(card.state()).isEqualTo(before);

    EntryReply.ShownCandidate shown =
        card.atGate().enter(Samples.entry(NOON, zone), true).shown().orElseThrow();
    assertThat(shown.readiness()).isEqualTo(EntryReply.Readiness.UNPREPARED);
    assertThat(Verifier.verifySaved(zone, shown.proof()).attributes()).containsEntry("zone", 2L);
    assertThat(enter(card, Samples.entry(NOON + WINDOW, zone)))
        .isEqualTo(rig.scheme().has(Capability.TOKENS) ? NOTHING_TO_SHOW : NOT_PREPARED);
  }

  @CardTest({IDEMIX_1024, UPROVE_P256})
  void takesTheFirstCandidateThatItHolds(Rig rig) throws IOException {
    TestCard card = stocked(rig, 2);
    Request zone = rig.request("zone");
    Request absent = absent(rig);
    assertThat(enter(card, Samples.entry(NOON, absent, absent))).isEqualTo(NOTHING_TO_SHOW);
    Expect.refusal(
        StatusWord.NOT_ALLOWED, () -> enter(card, Samples.entry(NOON, rig.request("name"), zone)));
    byte[] request = Samples.entry(NOON, zone).toBytes();
    for (int length : new int[] {1, 29, request.length - 1, request.length + 1}) {
      Expect.status(
          StatusWord.WRONG_LENGTH,
          card.asGate(),
          Instruction.ENTER.with(0, Arrays.copyOf(request, length)));
    }
    request[29 + 33] |= 1;
    Expect.status(StatusWord.MALFORMED, card.asGate(), Instruction.ENTER.with(0, request));

    assertThat(Samples.admit(card, Samples.entry(NOON, absent, absent, zone)).index()).isEqualTo(2);
    assertThat(Samples.admit(card, Samples.entry(NOON + WINDOW, zone, absent)).index()).isZero();
  }

  @CardTest({IDEMIX_1024, UPROVE_P256, BBS})
  void anInspectionTakesNothing(Rig rig) throws IOException {
    TestCard card = stocked(rig, 2);
    Request zone = rig.request("zone");
    assertThat(card.atGate().enteredAfter(NOON - 1).outcome()).isEqualTo(NO);
    assertThat(enter(card, Samples.entry(NOON, zone))).isEqualTo(SHOWN);
    CardState before = card.state();

    GateSession inspector = card.atGate();
    EntryReply reply = inspector.inspect(at(1, 1, NOON + 3600, zone));
    boolean hasTokens = rig.scheme().has(Capability.TOKENS);
    assertThat(reply.outcome()).isEqualTo(hasTokens ? NOTHING_TO_SHOW : SHOWN);
    reply.shown().ifPresent(shown -> Verifier.verifySaved(zone, shown.proof()));
    Expect.refusal(StatusWord.WRONG_STATE, () -> inspector.acknowledge(false));
    assertThat(inspector.enteredAfter(NOON).outcome()).isEqualTo(NO);
    assertThat(inspector.enteredAfter(NOON - 1).outcome())
        .as("an entry that no gate has acknowledged counts only if it was paid for")
        .isEqualTo(hasTokens ? YES : NO);
    assertThat(card.state()).isEqualTo(before);
    assertThat(enter(card, Samples.entry(NOON, zone))).isEqualTo(UNFINISHED);
  }

  @CardTest({IDEMIX_1024, UPROVE_P256})
  void onlyTheLossCodeRecognisesATap(Rig rig) throws IOException {
    TestCard card = stocked(rig, 2);
    Request zone = rig.request("zone");
    LossCode code = LossCode.generate();
    EntryReply unset = card.atGate().enter(Samples.entry(NOON, zone), false);
    assertThat(unset.tag()).isNotEqualTo(Aes.cmac(new byte[16], unset.salt()));

    card.asHolder().setLossCode(code);
    EntryRequest entry = Samples.entry(NOON + WINDOW, zone);
    EntryReply shown = card.atGate().enter(entry, false);
    EntryReply refused = card.atGate().enter(entry, false);
    assertThat(List.of(unset, shown, refused))
        .extracting(new LostCards(List.of(LossCode.generate(), code))::include)
        .containsExactly(false, true, true);
    assertThat(new LostCards(List.of(LossCode.generate())).include(shown)).isFalse();
    assertThat(refused.tag()).isNotEqualTo(shown.tag());
  }

  @CardTest
  void aGateThatDrainsAShelfWithShowIsCounted(Rig rig) throws IOException {
    TestCard card = stocked(rig, 3);
    card.asDesk().show(rig.request("zone"));
    card.asGate().show(rig.request("zone"));
    card.asGate().show(rig.request("zone"));
    assertThat(card.asHolder().entryCounts().value())
        .isEqualTo(new EntryCounts(0, 0, 0, 0, 0, 0, 2));
  }

  private static EntryOutcome fare(Rig rig) {
    return rig.scheme().has(Capability.TOKENS) ? TOKEN_SPENT : NOTHING_SPENT;
  }

  /** A type that the card lacks makes a guess free of charge. */
  private static Request absent(Rig rig) {
    return Samples.issuer(rig.scheme(), Samples.type("absent")).request("zone");
  }

  /** An operator's card with that many showings prepared for {@code zone}, and one token more. */
  private static TestCard stocked(Rig rig, int showings) throws IOException {
    TestCard card = rig.operatorWithPass(showings + 1);
    Samples.prepare(card.asDesk(), rig.request("zone"), showings);
    return card;
  }

  private static EntryRequest at(long gate, long station, long time, Request request) {
    return new EntryRequest(Aes.randomBlock(), gate, station, time, List.of(), List.of(request));
  }

  private static EntryOutcome enter(TestCard card, EntryRequest entry) throws IOException {
    return card.atGate().enter(entry, false).outcome();
  }
}
