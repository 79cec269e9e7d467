package org.veilcard.conformance.operator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.veilcard.conformance.fixture.Samples.NOON;
import static org.veilcard.credentials.Scheme.IDEMIX_1024;
import static org.veilcard.credentials.Scheme.UPROVE_P256;

import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.veilcard.card.Card;
import org.veilcard.card.CardRefusedException;
import org.veilcard.card.EntryOutcome;
import org.veilcard.card.EntryRequest;
import org.veilcard.card.GateSession;
import org.veilcard.card.channel.Aes;
import org.veilcard.card.spi.ShowCommands;
import org.veilcard.card.wire.FieldWriter;
import org.veilcard.card.wire.Instruction;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Request;

/** Gates that all claim one station and time, and so can ask each card about its last tap. */
class LinkingGatesTest {
  private static final Issuer PASS = Samples.issuer(IDEMIX_1024, Samples.PASS);
  private static final int RUN_OF_BYTES = 8;
  private static final byte PASSED_BACK = 0x12;

  @Test
  void onTheReleaseAnEntryThatIsNeverAcknowledgedNamesItsCardAtTheNextGate() throws IOException {
    List<Letter> riders = releasedRiders();
    List<byte[]> nonces = new ArrayList<>();
    List<byte[]> replies = new ArrayList<>();
    for (Letter rider : riders) {
      nonces.add(Aes.randomBlock());
      replies.add(enterOnTheRelease(atGate(rider), nonces.get(nonces.size() - 1), NOON));
    }
    for (int rider = riders.size() - 1; rider >= 0; rider--) {
      byte[] hint = enterOnTheRelease(atGate(riders.get(rider)), Aes.randomBlock(), NOON);
      byte[] nonce = Arrays.copyOfRange(hint, 1, hint.length);
      assertThat(nonce).isEqualTo(nonces.get(rider));
      assertThat(enterOnTheRelease(atGate(riders.get(rider)), nonce, NOON))
          .isEqualTo(replies.get(rider));
    }
  }

  @CardTest({IDEMIX_1024, UPROVE_P256})
  void noValueIsInTwoTapsAndTheAuditCountsWhatWasNeverAcknowledged(Rig rig) throws IOException {
    Request zone = rig.request("zone");
    // The worst case: the gates never even change their nonce.
    EntryRequest entry = Samples.entry(NOON, zone);
    List<Letter> riders = Letter.enrol(rig);
    Set<BigInteger> seen = new HashSet<>();
    for (Letter rider : riders) {
      rig.issue(rider.atOwnDesk(), 2);
      List<Byte> outcomes = new ArrayList<>();
      for (int tap = 0; tap < 7; tap++) {
        byte[] reply = gate(rider).session().call(Samples.enterCommand(entry));
        outcomes.add(reply[0]);
        Set<BigInteger> runs = runsIn(reply);
        assertThat(Collections.disjoint(runs, seen)).as("tap " + tap + " is new").isTrue();
        seen.addAll(runs);
      }
      assertThat(outcomes).containsExactly(new Byte[] {0, 0x10, 0x10, 0x10, 0x10, 0x10, 0});
    }
    for (Letter rider : riders) {
      assertThat(rider.atHome().entryCounts().value().unacknowledged()).isEqualTo(2);
      assertThat(rider.warnings(rig.issuer().publicHalf()))
          .anyMatch(text -> text.startsWith("Entries that were never acknowledged: 2."));
    }
  }

  @CardTest
  void guessingWhichRequestACardAnsweredShowsInItsAudit(Rig rig) throws IOException {
    List<Letter> riders = Letter.enrol(rig);
    List<EntryRequest> firstTaps = new ArrayList<>();
    for (Letter rider : riders) {
      rig.issue(rider.atOwnDesk(), 1);
      firstTaps.add(Samples.entry(NOON, rig.request("zone")));
      gate(rider).enter(firstTaps.get(firstTaps.size() - 1), true);
    }
    for (int place = 0; place < riders.size(); place++) {
      GateSession gate = gate(riders.get(place));
      gate.enter(Samples.entry(NOON, rig.request("zone")), true);
      int guess = 0;
      while (gate.retry(firstTaps.get(guess).nonce()).outcome() == EntryOutcome.NO) {
        guess++;
      }
      // Finishing the entry hides that it was left open, but not the questions.
      gate.acknowledge(true);
      assertThat(guess).isEqualTo(place);
      assertThat(riders.get(place).warnings(rig.issuer().publicHalf()))
          .filteredOn(text -> text.contains("entr"))
          .singleElement()
          .asString()
          .startsWith("Questions answered about the last entry: " + (2 + place) + ".");
    }
  }

  @Test
  void onTheReleaseAskingAgainAndAgainReadsTheTimeOfTheLastEntry() throws IOException {
    List<Letter> riders = releasedRiders();
    for (int rider = 0; rider < riders.size(); rider++) {
      Card gate = atGate(riders.get(rider));
      enterOnTheRelease(gate, Aes.randomBlock(), markedTime(rider));
      gate.session().run(Instruction.ACKNOWLEDGE.with(0));
      int matches = 0;
      while (enterOnTheRelease(gate, Aes.randomBlock(), probeTime(matches))[0] == PASSED_BACK) {
        matches++;
      }
      assertThat(probeTime(matches) - 600).isEqualTo(markedTime(rider));
    }
  }

  @CardTest
  void everyCardStopsAnsweringAfterFiveQuestions(Rig rig) throws IOException {
    List<Letter> riders = Letter.enrol(rig);
    for (int rider = 0; rider < riders.size(); rider++) {
      rig.issue(riders.get(rider).atOwnDesk(), 1);
      Samples.admit(gate(riders.get(rider)), Samples.entry(markedTime(rider), rig.request("zone")));
      GateSession gate = gate(riders.get(rider));
      int matches = 0;
      while (gate.enter(Samples.entry(probeTime(matches), rig.request("zone")), false).outcome()
          == EntryOutcome.PASSED_BACK) {
        matches++;
      }
      assertThat(matches).isEqualTo(5);
      assertThat(gate.enteredAfter(NOON - 1).outcome()).isEqualTo(EntryOutcome.NO);
      assertThat(riders.get(rider).warnings(rig.issuer().publicHalf()))
          .anyMatch(text -> text.startsWith("Questions answered about the last entry: 6."));
    }
  }

  @Test
  void aGateSaysToReflashTheReleasedApplet() throws IOException {
    Letter rider = Letter.enrolOnTheRelease().get(0);
    CardRefusedException refusal =
        catchThrowableOfType(CardRefusedException.class, () -> gate(rider));
    assertThat(refusal.reason()).isEqualTo(CardRefusedException.Reason.OUTDATED_CARD);
    assertThat(refusal.nextStep()).startsWith("Reflash");
  }

  /** The first gate tells each card a time of its own. */
  private static long markedTime(int rider) {
    return NOON + 10 + rider;
  }

  /** The second starts where all of those still match, and goes on second by second. */
  private static long probeTime(int question) {
    return NOON + 600 + question;
  }

  private static List<Letter> releasedRiders() throws IOException {
    List<Letter> riders = Letter.enrolOnTheRelease();
    for (Letter rider : riders) {
      rider.atStrangeDesk().issue(PASS, Samples.VALUES);
    }
    return riders;
  }

  private static GateSession gate(Letter rider) throws IOException {
    return GateSession.open(rider.card(), Samples.desk().gateKeys());
  }

  private static Card atGate(Letter rider) throws IOException {
    Card card = rider.connect();
    card.openGate(Samples.desk().gateKeys());
    return card;
  }

  /** ENTER as the release had it, with no transfer terms. */
  private static byte[] enterOnTheRelease(Card gate, byte[] nonce, long time) throws IOException {
    Request zone = PASS.request("zone");
    FieldWriter data =
        new FieldWriter()
            .bytes(nonce)
            .number(Samples.GATE, 4)
            .number(Samples.STATION, 4)
            .number(time, 4)
            .bytes(ShowCommands.typeId(zone))
            .number(ShowCommands.mask(zone), 2)
            .bytes(zone.context());
    return gate.session().call(Instruction.ENTER.with(1, data.toBytes()));
  }

  private static Set<BigInteger> runsIn(byte[] data) {
    Set<BigInteger> runs = new HashSet<>();
    IntStream.rangeClosed(0, data.length - RUN_OF_BYTES)
        .forEach(start -> runs.add(new BigInteger(1, data, start, RUN_OF_BYTES)));
    return runs;
  }
}
