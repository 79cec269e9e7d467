package org.veilcard.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.veilcard.conformance.fixture.Samples.NOON;
import static org.veilcard.credentials.Scheme.IDEMIX_1024;
import static org.veilcard.credentials.Scheme.IDEMIX_2048;
import static org.veilcard.credentials.Scheme.UPROVE_2048;
import static org.veilcard.credentials.Scheme.UPROVE_P256;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.veilcard.card.Card;
import org.veilcard.card.GateSession;
import org.veilcard.card.LossCode;
import org.veilcard.card.channel.Aes;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.StatusWord;
import org.veilcard.conformance.fixture.CardState;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.Expect;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.conformance.fixture.TestCard;
import org.veilcard.conformance.fixture.Wiretap;
import org.veilcard.credentials.Capability;
import org.veilcard.credentials.Request;

/** ENTER and ACKNOWLEDGE: passback, torn taps and the loss tag. */
class GateTest {
  private static final int WINDOW = 600;

  @CardTest({IDEMIX_1024, IDEMIX_2048, UPROVE_P256, UPROVE_2048})
  void admitsOnceAndRefusesPassback(Rig rig) throws IOException {
    TestCard card = stocked(rig, 4);
    Request zone = rig.request("zone");
    admit(card, Samples.entry(NOON, zone));
    for (long offset : new long[] {0, 1, WINDOW - 1, -(WINDOW - 1)}) {
      assertThat(enter(card, Samples.entry(NOON + offset, zone)))
          .isEqualTo(GateSession.Declined.PASSED_BACK);
      assertThat(enter(card, at(1, Samples.STATION, NOON + offset, zone)))
          .isEqualTo(GateSession.Declined.PASSED_BACK);
    }
    assertThat(card.state().prepared()).isEqualTo(3);
    admit(card, Samples.entry(NOON + WINDOW, zone));
    admit(card, Samples.entry(NOON, zone));
    admit(card, at(Samples.GATE, Samples.STATION ^ 0x0100_0000, NOON, zone));
  }

  @CardTest
  void comparesTimesAcrossEveryCarry(Rig rig) throws IOException {
    TestCard card = rig.operatorWithPass(8);
    Request zone = rig.request("zone");
    for (long edge : new long[] {1L << 15, 1L << 16, 1L << 31, 1L << 32}) {
      Samples.prepare(card.asDesk(), zone, 2); // A small card cannot hold all eight at once.
      admit(card, Samples.entry(edge - 300, zone));
      assertThat(enter(card, Samples.entry(edge + 299, zone)))
          .isEqualTo(GateSession.Declined.PASSED_BACK);
      admit(card, Samples.entry(edge - 300 + (1L << 16), zone));
    }
  }

  @CardTest
  void aGateGetsOneWrongGuessAtTheLastStationAndTime(Rig rig) throws IOException {
    TestCard card = stocked(rig, 2);
    // A type that the card lacks makes a guess free of charge.
    Request absent = Samples.issuer(rig.scheme(), Samples.type("absent")).request();
    for (GateSession.Entry wrong :
        List.of(at(1, 1, NOON, absent), Samples.entry(NOON - WINDOW, absent))) {
      admit(card, Samples.entry(NOON, rig.request("zone")));
      assertThat(enter(card, Samples.entry(NOON, absent)))
          .isEqualTo(GateSession.Declined.PASSED_BACK);
      assertThat(enter(card, wrong)).isEqualTo(GateSession.Declined.NOTHING_TO_SHOW);
      assertThat(enter(card, Samples.entry(NOON, absent)))
          .isEqualTo(GateSession.Declined.NOTHING_TO_SHOW);
    }
  }

  @CardTest
  void aFirstEntryIsNeverPassback(Rig rig) throws IOException {
    admit(stocked(rig, 1), at(0, 0, 0, rig.request("zone")));
  }

  @CardTest({IDEMIX_1024, UPROVE_P256})
  void anUnacknowledgedEntryIsRepeatedOnlyForTheIdenticalRequest(Rig rig) throws IOException {
    TestCard card = stocked(rig, 3);
    card.asHolder().setLog(true);
    Request zone = rig.request("zone");
    GateSession.Entry entry = Samples.entry(NOON, zone);
    byte[] first = reply(card, entry);

    assertThat(enter(card, Samples.entry(NOON + 5, zone)))
        .isInstanceOfSatisfying(
            GateSession.Unfinished.class,
            torn -> assertThat(torn.nonce()).isEqualTo(entry.nonce()));
    assertThat(enter(card, at(1, Samples.STATION, NOON, zone)))
        .isEqualTo(GateSession.Declined.UNFINISHED_ELSEWHERE);
    byte[] request = entry.command(false).data();
    for (int position : new int[] {0, 15, 27, 28, 61, 62, request.length - 1}) {
      byte[] other = request.clone();
      other[position] ^= 8;
      assertThat(Expect.status(StatusWord.OK, card.asGate(), Instruction.ENTER.with(0, other)))
          .as("byte " + position)
          .hasSize(17);
    }
    Expect.refusal(StatusWord.WRONG_STATE, () -> new GateSession(card.asGate()).acknowledge(true));

    // Other work in between must not disturb what the card keeps for the repeat.
    card.asDesk().show(zone);
    Samples.prepare(card.asDesk(), zone, 1);
    assertThat(reply(card, entry)).isEqualTo(first);
    admit(card, entry);
    assertThat(enter(card, entry)).isEqualTo(GateSession.Declined.PASSED_BACK);
    assertThat(card.state().prepared()).isEqualTo(2);
    assertThat(card.state().log()).hasSize(2);
  }

  @CardTest({IDEMIX_1024, UPROVE_P256})
  void aTapTornAtAnyApduGetsThroughAndIsChargedOnce(Rig rig) throws IOException {
    TestCard card = stocked(rig, 10);
    // A small card takes fewer.
    int stock = card.state().prepared();
    Wiretap tap = new Wiretap(card);
    boolean torn = true;
    for (int responses = 0; torn; responses++) {
      GateSession.Entry entry =
          Samples.entry(NOON + (long) WINDOW * responses, rig.request("zone"));
      tap.tearAfter(Integer.MAX_VALUE);
      Card gate = Card.connect(tap);
      gate.openGate(Samples.desk().gateKeys());
      tap.tearAfter(responses);
      torn = catchThrowable(() -> new GateSession(gate).enter(entry, false)) != null;
      admit(card, entry);
      assertThat(card.state().prepared()).isEqualTo(--stock);
    }
  }

  @CardTest({IDEMIX_1024, UPROVE_P256})
  void aRiderWhoIsTurnedAwayMayTryAgain(Rig rig) throws IOException {
    TestCard card = stocked(rig, 2);
    GateSession.Entry entry = Samples.entry(NOON, rig.request("zone"));
    Card session = card.asGate();
    byte[] first = session.session().call(entry.command(false));
    new GateSession(session).acknowledge(false);
    Expect.refusal(StatusWord.WRONG_STATE, () -> new GateSession(session).acknowledge(true));
    assertThat(reply(card, entry)).hasSameSizeAs(first).isNotEqualTo(first);
    assertThat(card.state().prepared()).isZero();
  }

  @CardTest({IDEMIX_1024, UPROVE_P256})
  void withoutAPreparedShowingItComputesOnlyWhenAllowed(Rig rig) throws IOException {
    TestCard card = rig.operatorWithPass(1);
    GateSession.Entry entry = Samples.entry(NOON, rig.request("zone"));
    CardState before = card.state();
    assertThat(enter(card, entry)).isEqualTo(GateSession.Declined.NOT_PREPARED);
    assertThat(card.state()).isEqualTo(before);
    byte[] computed = card.asGate().session().call(entry.command(true));
    assertThat(reply(card, entry)).isEqualTo(computed);
    admit(card, entry);
    GateSession.Outcome next = enter(card, Samples.entry(NOON + WINDOW, rig.request("zone")));
    assertThat(next)
        .isEqualTo(
            rig.scheme().has(Capability.TOKENS)
                ? GateSession.Declined.NOTHING_TO_SHOW
                : GateSession.Declined.NOT_PREPARED);
  }

  @CardTest({IDEMIX_1024, UPROVE_P256})
  void takesTheFirstCandidateThatItHolds(Rig rig) throws IOException {
    TestCard card = stocked(rig, 2);
    Request zone = rig.request("zone");
    Request absent = Samples.issuer(rig.scheme(), Samples.type("absent")).request("zone");
    assertThat(enter(card, Samples.entry(NOON, absent, absent)))
        .isEqualTo(GateSession.Declined.NOTHING_TO_SHOW);
    assertThat(enter(card, Samples.entry(NOON, rig.request(), zone)))
        .isEqualTo(GateSession.Declined.NOT_PREPARED);
    Expect.refusal(
        StatusWord.NOT_ALLOWED, () -> enter(card, Samples.entry(NOON, rig.request("name"), zone)));
    byte[] request = Samples.entry(NOON, zone).command(false).data();
    Expect.status(
        StatusWord.WRONG_LENGTH,
        card.asGate(),
        Instruction.ENTER.with(0, Arrays.copyOf(request, 95)));
    Expect.status(
        StatusWord.WRONG_LENGTH,
        card.asGate(),
        Instruction.ENTER.with(0, Arrays.copyOf(request, 28 + 3 * 66)));
    request[61] |= 1;
    Expect.status(StatusWord.MALFORMED, card.asGate(), Instruction.ENTER.with(0, request));

    assertThat(admit(card, Samples.entry(NOON, absent, zone)).candidate()).isEqualTo(1);
    assertThat(admit(card, Samples.entry(NOON + WINDOW, zone, absent)).candidate()).isZero();
  }

  @CardTest
  void replacingOrRemovingTheCredentialAcknowledgesItsEntry(Rig rig) throws IOException {
    TestCard card = stocked(rig, 1);
    GateSession.Entry entry = Samples.entry(NOON, rig.request("zone"));
    reply(card, entry);
    rig.issue(card.asDesk(), 1);
    assertThat(enter(card, entry)).isEqualTo(GateSession.Declined.PASSED_BACK);

    GateSession.Entry later = Samples.entry(NOON + WINDOW, rig.request("zone"));
    new GateSession(card.asGate()).enter(later, true);
    card.asAdmin().remove(rig.issuer().publicHalf().typeId());
    assertThat(enter(card, later)).isEqualTo(GateSession.Declined.PASSED_BACK);
    assertThat(card.state().status().freeBytes()).isEqualTo(card.state().status().poolBytes());
  }

  @CardTest({IDEMIX_1024, UPROVE_P256})
  void onlyTheLossCodeRecognisesATap(Rig rig) throws IOException {
    TestCard card = stocked(rig, 3);
    Request zone = rig.request("zone");
    LossCode code = LossCode.generate();
    GateSession.Shown unset = admit(card, Samples.entry(NOON, zone));
    assertThat(unset.tag())
        .isNotEqualTo(Aes.cmac(new byte[16], unset.salt(), unset.answer().proof().nonce()));

    card.asHolder().setLossCode(code);
    GateSession.Entry entry = Samples.entry(NOON + WINDOW, zone);
    GateSession.Shown first = admit(card, entry);
    // A gate that repeats its nonce still gets a new tag.
    GateSession.Shown second =
        admit(card, new GateSession.Entry(entry.nonce(), 1, 1, NOON, List.of(zone)));
    assertThat(List.of(unset, first, second))
        .extracting(shown -> shown.isFrom(code))
        .containsExactly(false, true, true);
    assertThat(first.isFrom(LossCode.generate())).isFalse();
    assertThat(second.tag()).isNotEqualTo(first.tag());
  }

  /** An operator's card with that many showings prepared for {@code zone}, and one token more. */
  private static TestCard stocked(Rig rig, int showings) throws IOException {
    TestCard card = rig.operatorWithPass(showings + 1);
    Samples.prepare(card.asDesk(), rig.request("zone"), showings);
    return card;
  }

  private static GateSession.Entry at(long gate, long station, long time, Request request) {
    return new GateSession.Entry(Aes.randomBlock(), gate, station, time, List.of(request));
  }

  private static byte[] reply(TestCard card, GateSession.Entry entry) throws IOException {
    return card.asGate().session().call(entry.command(false));
  }

  private static GateSession.Outcome enter(TestCard card, GateSession.Entry entry)
      throws IOException {
    return new GateSession(card.asGate()).enter(entry, false);
  }

  private static GateSession.Shown admit(TestCard card, GateSession.Entry entry)
      throws IOException {
    return Samples.admit(card.asGate(), entry);
  }
}
