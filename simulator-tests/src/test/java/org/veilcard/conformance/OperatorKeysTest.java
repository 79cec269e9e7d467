package org.veilcard.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.veilcard.conformance.fixture.Samples.ADMIN_PIN;
import static org.veilcard.conformance.fixture.Samples.PIN;
import static org.veilcard.conformance.fixture.Samples.VALUES;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.veilcard.card.Audit;
import org.veilcard.card.Card;
import org.veilcard.card.DeskKeys;
import org.veilcard.card.HolderCode;
import org.veilcard.card.LossCode;
import org.veilcard.card.PublishedKeys;
import org.veilcard.card.channel.Aes;
import org.veilcard.card.wire.Commands;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.StatusWord;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.Expect;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.conformance.fixture.TestCard;
import org.veilcard.conformance.fixture.Wiretap;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.PublicIssuer;

/** SET KEY, rotation, the holder's codes, and the audit. */
class OperatorKeysTest {
  @CardTest
  void anOperatorCardNeedsAllFourKeysInOneSession(Rig rig) throws IOException {
    TestCard card = rig.blank();
    byte[] modulus = new byte[256];
    Arrays.fill(modulus, (byte) 0xFF);
    for (int missing = 0; missing < 4; missing++) {
      Card session = card.connect();
      for (int key = 0; key < 4; key++) {
        if (key != missing) {
          Expect.status(
              StatusWord.OK,
              session,
              Instruction.SET_KEY.with(key, key == 2 ? modulus : new byte[16]));
        }
      }
      Expect.status(StatusWord.WRONG_STATE, session, Commands.personalise(true, PIN, ADMIN_PIN));
    }
    for (int position : new int[] {0, 15, 255}) {
      byte[] wrong = modulus.clone();
      wrong[position] ^= 1;
      Expect.status(StatusWord.MALFORMED, card.connect(), Instruction.SET_KEY.with(2, wrong));
    }
    assertThat(card.personaliseForOperator().state().keys()).hasSize(3).doesNotHaveDuplicates();
  }

  @CardTest
  void gatesTakeACardThatMissedOneRotationAndDesksTakeAny(Rig rig) throws IOException {
    TestCard card = rig.operatorWithPass(1);
    DeskKeys once = Samples.desk().withNewGateKey();
    DeskKeys twice = once.withNewGateKey().withNewDeskKey();
    assertThat(opensChannels(card, rig, Samples.desk())).isEqualTo(1);
    assertThat(opensChannels(card, rig, once)).isEqualTo(2);
    Expect.refusal(StatusWord.CHANNEL_FAILED, () -> opensChannels(card, rig, twice));

    Card desk = card.connect();
    desk.openDesk(twice, Samples.DESK_SECRET);
    assertThat(Expect.refusal(StatusWord.NOT_ALLOWED, () -> desk.updateKeys(twice)))
        .hasMessageContaining("admin PIN");
    desk.verifyAdminPin(ADMIN_PIN);
    assertThat(desk.updateKeys(twice).value()).isEqualTo(3);
    assertThat(desk.updateKeys(twice).value()).isZero();

    assertThat(opensChannels(card, rig, twice)).isEqualTo(1);
    Expect.refusal(StatusWord.CHANNEL_FAILED, () -> opensChannels(card, rig, Samples.desk()));
    Expect.refusal(StatusWord.CHANNEL_FAILED, () -> card.connect().openDesk(once));
    assertThat(
            card.asHolder()
                .audit(List.of(rig.issuer().publicHalf()), twice.published())
                .value()
                .passed())
        .isTrue();
  }

  @CardTest
  void aDeskTellsNothingToACardWithRetiredKeys(Rig rig) throws IOException {
    TestCard card = rig.operator();
    DeskKeys rotated = Samples.desk().withNewGateKey().withNewGateKey();
    card.connect().openDesk(rotated);
    Card desk = card.connect();
    Expect.refusal(StatusWord.CHANNEL_FAILED, () -> desk.openDesk(rotated.withoutOldKeys()));
    Expect.refusal(StatusWord.NOT_ALLOWED, () -> desk.verifyAdminPin(ADMIN_PIN));

    card.asAdmin().updateKeys(rotated);
    card.connect().openDesk(rotated.withoutOldKeys());
  }

  @CardTest
  void theAuditFindsALossCodeThatIsNotTheHolders(Rig rig) throws IOException {
    Card holder = rig.operator().asHolder();
    PublishedKeys keys = Samples.desk().published();
    LossCode code = LossCode.generate();
    assertThat(holder.audit(List.of(), keys).value().passed()).isTrue();
    assertThat(holder.audit(List.of()).value().passed()).as("without the published keys").isFalse();
    holder.setLossCode(code);
    assertThat(holder.audit(List.of(), keys, code).value().passed()).isTrue();
    assertThat(texts(holder.audit(List.of(), keys).value(), Audit.Level.WARNING))
        .singleElement()
        .asString()
        .contains("yours was not given");
    assertThat(
            texts(holder.audit(List.of(), keys, LossCode.generate()).value(), Audit.Level.WARNING))
        .singleElement()
        .asString()
        .contains("is not yours");
  }

  @CardTest
  void theHolderReplacesTheHolderCode(Rig rig) throws IOException {
    TestCard card = rig.operator();
    HolderCode own = HolderCode.generate();
    card.asHolder().setHolderCode(own);
    Expect.refusal(StatusWord.CHANNEL_FAILED, card::asHolder);
    card.connect().openHolder(HolderCode.parse(own.text()));
  }

  @CardTest
  void theLossCodeIsSetOnceAndOnlyItsHashIsTold(Rig rig) throws IOException {
    TestCard card = rig.operator();
    Expect.refusal(StatusWord.WRONG_STATE, () -> card.asUser().lossCodeHash());
    LossCode code = LossCode.generate();
    card.asHolder().setLossCode(code);
    Expect.refusal(StatusWord.WRONG_STATE, () -> card.asHolder().setLossCode(LossCode.generate()));
    assertThat(card.asUser().lossCodeHash().value()).isEqualTo(code.hash());
    assertThat(card.state().status().lossCodeSet()).isTrue();
  }

  @CardTest
  void theAuditFindsWhatIsNotPublished(Rig rig) throws IOException {
    TestCard card = rig.operatorWithPass(1);
    List<PublicIssuer> issuers = List.of(rig.issuer().publicHalf());
    Audit clean = card.asHolder().audit(issuers, Samples.desk().published()).value();
    assertThat(clean.passed()).isTrue();
    assertThat(texts(clean, Audit.Level.NOTE))
        .filteredOn(text -> text.startsWith("Gates may read"))
        .singleElement()
        .asString()
        .contains("zone=2", "student=true")
        .doesNotContain("1990", "Meer");

    PublishedKeys rotated = Samples.desk().withNewGateKey().published();
    assertThat(texts(card.asHolder().audit(issuers, rotated).value(), Audit.Level.WARNING))
        .singleElement()
        .asString()
        .contains("Gate key 0 is an older one");

    Card desk = card.asAdmin();
    Expect.status(StatusWord.OK, desk, Instruction.SET_KEY.with(1, Aes.randomBlock()));
    desk.issue(Samples.issuer(rig.scheme(), Samples.type("pass 4711")), VALUES);
    desk.issue(
        Samples.issuer(rig.scheme(), CredentialType.parse("mark", "serial:int")),
        Map.of("serial", 4711));
    assertThat(
            texts(
                card.asHolder().audit(issuers, Samples.desk().published()).value(),
                Audit.Level.WARNING))
        .satisfiesExactly(
            text -> assertThat(text).startsWith("Gate key 1 is not a published one"),
            text -> assertThat(text).startsWith("'pass 4711' has a published key, but"),
            text -> assertThat(text).startsWith("'mark' has a key that is not published"));
  }

  @CardTest
  void theAuditWarnsOfAKeyWithoutAProof(Rig rig, @TempDir Path folder) throws IOException {
    rig.issuer().publicHalf().save(folder);
    Files.delete(folder.resolve("key-proof.json"));
    Audit audit = rig.openWithPass(1).asUser().audit(List.of(PublicIssuer.open(folder))).value();
    assertThat(texts(audit, Audit.Level.WARNING))
        .singleElement()
        .asString()
        .contains("nothing proves");
  }

  /** How many channels a gate with these keys opens before the card shows. */
  private static long opensChannels(TestCard card, Rig rig, DeskKeys keys) throws IOException {
    Wiretap tap = new Wiretap(card);
    Card gate = Card.connect(tap);
    gate.openGate(keys.gateKeys());
    gate.show(rig.request("zone"));
    return tap.exchanges().stream()
        .filter(each -> each.command()[1] == Instruction.OPEN_CHANNEL.ins())
        .count();
  }

  private static List<String> texts(Audit audit, Audit.Level level) {
    return audit.findings().stream()
        .filter(each -> each.level() == level)
        .map(Audit.Finding::text)
        .toList();
  }
}
