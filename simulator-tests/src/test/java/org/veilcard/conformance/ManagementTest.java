package org.veilcard.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.veilcard.conformance.fixture.Samples.ADMIN_PIN;
import static org.veilcard.conformance.fixture.Samples.NOON;
import static org.veilcard.conformance.fixture.Samples.PIN;
import static org.veilcard.conformance.fixture.Samples.VALUES;
import static org.veilcard.conformance.fixture.Samples.WRONG_PIN;
import static org.veilcard.credentials.Scheme.BBS;
import static org.veilcard.credentials.Scheme.IDEMIX_1024;
import static org.veilcard.credentials.Scheme.UPROVE_P256;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.veilcard.card.Card;
import org.veilcard.card.CardInfo;
import org.veilcard.card.CardStatus;
import org.veilcard.card.LogRecord;
import org.veilcard.card.SelfTest;
import org.veilcard.card.StoredCredential;
import org.veilcard.card.wire.Commands;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.StatusWord;
import org.veilcard.conformance.fixture.CardState;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.Expect;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.conformance.fixture.TestCard;
import org.veilcard.credentials.Capability;
import org.veilcard.credentials.PublicIssuer;

/** PERSONALISE, SELF TEST, STATUS, LIST, REMOVE and LOG. */
class ManagementTest {
  @CardTest
  void aBlankCardTestsItselfAndIsPersonalisedOnce(Rig rig) throws IOException {
    Card card = rig.blank().connect();
    SelfTest test = card.selfTest().value();
    assertThat(test.schemes()).isNotEmpty().isEqualTo(card.info().schemes());
    assertThat(Expect.refusal(StatusWord.WRONG_STATE, card::list)).hasMessageContaining("blank");
    Expect.status(StatusWord.MALFORMED, card, Instruction.PERSONALISE.with(0, new byte[16]));

    card.personalise(PIN, ADMIN_PIN);
    assertThat(card.info().state()).isEqualTo(CardInfo.State.OPEN);
    Expect.refusal(StatusWord.WRONG_STATE, () -> card.personalise(WRONG_PIN, WRONG_PIN));
    card.verifyPin(PIN);
    assertThat(card.selfTest().value()).isEqualTo(test);
    CardStatus status = card.status().value();
    assertThat(status)
        .isEqualTo(
            new CardStatus(
                status.poolBytes(), status.poolBytes(), status.ramBytes(), 8, 3, 5, false, false));
    rig.stopOnJcardsim("does not count RAM");
    assertThat(status.ramBytes()).isBetween(1, 3200);
  }

  @CardTest({IDEMIX_1024, UPROVE_P256, BBS})
  void listsWhatItHolds(Rig rig) throws IOException {
    Card card = rig.openWithPass(3).asUser();
    Samples.prepare(card, rig.request("zone", "student"), 2);
    PublicIssuer issuer = rig.issuer().publicHalf();
    StoredCredential.Shelf shelf =
        new StoredCredential.Shelf(rig.request("zone", "student").disclosed(), 2);
    StoredCredential expected =
        new StoredCredential(
            0,
            issuer.typeId(),
            "pass",
            rig.scheme(),
            issuer.keyFingerprint(),
            Samples.PASS.attributes(),
            rig.scheme().has(Capability.TOKENS) ? 3 : 0,
            List.of(shelf));
    assertThat(card.list().value()).containsExactly(expected);
    assertThat(card.values(expected).value()).isEqualTo(VALUES);
    assertThat(Expect.status(StatusWord.OK, card, Commands.listValues(7))).isEmpty();
    for (int slot : new int[] {8, 0x80, 0xFF}) {
      Expect.status(StatusWord.MALFORMED, card, Commands.listEntry(slot));
      Expect.status(StatusWord.MALFORMED, card, Commands.listValues(slot));
    }
  }

  @CardTest({IDEMIX_1024, UPROVE_P256, BBS})
  void removingGivesBackAllStorage(Rig rig) throws IOException {
    TestCard card = rig.open();
    CardState empty = card.state();
    rig.issue(card.asUser(), 3);
    Samples.prepare(card.asUser(), rig.request("zone"), 2);
    String typeId = rig.issuer().publicHalf().typeId();
    card.asAdmin().remove(typeId);
    assertThat(card.state()).isEqualTo(empty);
    Expect.refusal(StatusWord.NO_CREDENTIAL, () -> card.connect().show(rig.request("zone")));
    Expect.refusal(StatusWord.NO_CREDENTIAL, () -> card.asAdmin().remove(typeId));
  }

  @CardTest
  void theLogIsOffAtFirstAndKeepsTheLatestEight(Rig rig) throws IOException {
    Card card = rig.openWithPass(1).asUser();
    card.show(rig.request());
    assertThat(card.log().value()).isEmpty();

    card.setLog(true);
    String type = rig.issuer().publicHalf().typeId().substring(0, 16);
    List<LogRecord> expected = new ArrayList<>();
    for (int i = 0; i < 10; i++) {
      card.show(rig.request(Samples.PASS.attributes().get(i % 5).name()));
      expected.add(
          0,
          new LogRecord(
              type,
              List.of(i % 5 + 1),
              LogRecord.Role.NONE,
              Optional.empty(),
              LogRecord.Kind.SHOWN));
      assertThat(card.log().value()).isEqualTo(expected.subList(0, Math.min(8, i + 1)));
    }
    Expect.status(StatusWord.MALFORMED, card, Instruction.LOG.with(1, new byte[] {2}));
    card.setLog(true);
    assertThat(card.log().value()).hasSize(8);
    card.setLog(false);
    card.setLog(true);
    assertThat(card.log().value()).isEmpty();
  }

  @CardTest
  void theLogNamesWhoAskedAndIsErasedByUnblocking(Rig rig) throws IOException {
    TestCard card = rig.operatorWithPass(1);
    card.asHolder().setLog(true);
    card.asDesk().show(rig.request("name"));
    card.atGate().enter(Samples.entry(NOON, rig.request("zone")), true);
    String type = rig.issuer().publicHalf().typeId().substring(0, 16);
    LogRecord.Entry entry = new LogRecord.Entry(Samples.STATION, Instant.ofEpochSecond(NOON));
    assertThat(card.asHolder().log().value())
        .containsExactly(
            new LogRecord(
                type, List.of(1), LogRecord.Role.GATE, Optional.of(entry), LogRecord.Kind.SHOWN),
            new LogRecord(
                type, List.of(4), LogRecord.Role.DESK, Optional.empty(), LogRecord.Kind.SHOWN));

    card.asDesk().unblock(ADMIN_PIN, PIN);
    Card desk = card.asUser();
    assertThat(desk.status().value().logOn()).isFalse();
    desk.setLog(true);
    assertThat(desk.log().value()).isEmpty();
  }
}
