package org.veilcard.conformance.operator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.veilcard.conformance.fixture.Samples.VALUES;
import static org.veilcard.credentials.Scheme.IDEMIX_1024;
import static org.veilcard.credentials.Scheme.IDEMIX_2048;

import java.io.IOException;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.veilcard.card.Card;
import org.veilcard.card.CardRefusedException.Reason;
import org.veilcard.card.wire.StatusWord;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.Expect;
import org.veilcard.conformance.fixture.PowerCuts;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.conformance.fixture.TestCard;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Request;

/**
 * A desk begins an issuance under a malformed key, to read the secret that all credentials share.
 */
class MasterSecretTest {
  private static final TrapKey TRAP = new TrapKey(1);
  private static final TrapKey OTHER_TRAP = new TrapKey(2);

  @Test
  void theReleaseGivesEveryKeyTheSameSecretAndKeepsNoRecord() throws IOException {
    Set<BigInteger> secrets = new HashSet<>();
    List<Letter> riders = Letter.enrolOnTheRelease();
    for (Letter rider : riders) {
      BigInteger secret = TRAP.extractSecret(rider.atStrangeDesk());
      assertThat(OTHER_TRAP.extractSecret(rider.atStrangeDesk())).isEqualTo(secret);
      assertThat(rider.atHome().list().value()).isEmpty();
      secrets.add(secret);
    }
    assertThat(secrets).hasSameSizeAs(riders);
  }

  @CardTest
  void withoutTheUserPinAKeyGetsASecretThatServesNoOther(Rig rig) throws IOException {
    for (Letter rider : Letter.enrol(rig)) {
      BigInteger first = TRAP.extractSecret(rider.atOwnDesk());
      BigInteger second = OTHER_TRAP.extractSecret(rider.atOwnDesk());
      assertThat(rider.warnings()).isEmpty();
      assertThat(List.of(first, second, TRAP.extractSecret(withUserPin(rider))))
          .doesNotHaveDuplicates();
    }
  }

  @CardTest
  void withThePinFromTheLetterTheAuditNamesTheKey(Rig rig) throws IOException {
    List<Letter> riders = Letter.enrol(rig);
    for (Letter rider : riders) {
      withUserPin(rider).issue(rig.issuer(), VALUES);
    }
    Letter victim = riders.get(0);
    assertThat(TRAP.extractSecret(withUserPin(victim)))
        .isEqualTo(TRAP.extractSecret(withUserPin(victim)));
    victim.atOwnDesk().unblock(victim.adminPin(), victim.pin());

    assertThat(victim.warnings(rig.issuer().publicHalf()))
        .singleElement()
        .asString()
        .contains(TRAP.fingerprint().substring(0, 16), "not published");
    assertThat(victim.atHome().traces().value().masterSecretKeys())
        .containsExactly(rig.issuer().publicHalf().keyFingerprint(), TRAP.fingerprint());
    assertThat(riders.get(1).warnings(rig.issuer().publicHalf())).isEmpty();
  }

  @CardTest
  void floodingTheRecordPushesNoKeyOutAndIsReported(Rig rig) throws IOException {
    Card card = rig.open().asUser();
    for (int key = 1; key <= 16; key++) {
      new TrapKey(key).extractSecret(card);
    }
    assertThat(card.traces().value().unlistedKeys()).isFalse();
    new TrapKey(17).extractSecret(card);
    assertThat(card.traces().value().masterSecretKeys()).hasSize(16).startsWith(TRAP.fingerprint());
    assertThat(card.audit(List.of()).value().findings())
        .anyMatch(finding -> finding.text().contains("more keys than the card can list"));
  }

  @CardTest
  void noPowerCutLeavesAListThatCannotBeRead(Rig rig) throws IOException {
    TestCard card = rig.open();
    new PowerCuts(card)
        .every(3)
        .sweep(
            card::asUser,
            TRAP::extractSecret,
            () ->
                assertThat(card.asUser().traces().value().masterSecretKeys())
                    .isSubsetOf(TRAP.fingerprint()));
  }

  @CardTest({IDEMIX_1024, IDEMIX_2048})
  void aCredentialWithItsOwnSecretShowsAndRenews(Rig rig) throws IOException {
    TestCard card = rig.operator();
    Card desk = card.asDesk();
    desk.issue(rig.issuer(), VALUES);
    Samples.prepare(desk, rig.request("zone"), 1);
    assertThat(desk.show(rig.request("zone")).prepared()).isTrue();
    desk.issue(rig.issuer().offer(VALUES).after(rig.request().where("zone=2")));
    assertThat(desk.show(rig.request("zone")).attributes()).containsEntry("zone", 2L);
    assertThat(card.asUser().traces().value().masterSecretKeys()).isEmpty();
  }

  /** One mask over two secrets would give the desk their difference. */
  @CardTest
  void aProofNeverJoinsTwoSecrets(Rig rig) throws IOException {
    Issuer club = Issuer.demo(rig.scheme(), CredentialType.parse("club", "level:int"));
    Map<String, Integer> level = Map.of("level", 1);
    Request pass = rig.request();
    TestCard card = rig.operator();
    card.asUser().issue(club, level);

    assertThat(
            Expect.refusal(
                    StatusWord.OTHER_SECRET,
                    () -> card.asDesk().issue(rig.issuer().offer(VALUES).after(club.request())))
                .reason())
        .isEqualTo(Reason.OTHER_SECRET);
    card.asDesk().issue(rig.issuer(), VALUES);
    Expect.refusal(StatusWord.OTHER_SECRET, () -> card.asUser().show(pass.and(club.request())));
    Expect.refusal(StatusWord.OTHER_SECRET, () -> card.asUser().show(pass.pseudonym("shop")));

    card.asUser().issue(rig.issuer(), VALUES);
    assertThat(card.asDesk().show(pass.and(club.request("level"))).attributes()).hasSize(1);
  }

  private static Card withUserPin(Letter rider) throws IOException {
    Card desk = rider.atOwnDesk();
    desk.verifyPin(rider.pin());
    return desk;
  }
}
