package org.veilcard.conformance.compound;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.veilcard.conformance.compound.Raw.send;

import java.io.IOException;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.veilcard.card.Card;
import org.veilcard.card.CardInfo.ProofKind;
import org.veilcard.card.idemix.WitnessCommands;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.StatusWord;
import org.veilcard.card.wire.WireCommand;
import org.veilcard.conformance.fixture.CardState;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.Expect;
import org.veilcard.conformance.fixture.PowerCuts;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.conformance.fixture.TestCard;
import org.veilcard.conformance.fixture.Wiretap;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Offer;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.idemix.History;
import org.veilcard.credentials.idemix.PublicKey;

/** A card keeps only a witness that is right, and loses none. */
class WitnessTest {
  @CardTest
  void refusesAWrongWitnessOrStepAndKeepsItsOwn(Rig rig) throws IOException {
    Town town = new Town(rig, ProofKind.REVOCATION);
    TestCard subject = member(town);
    PublicIssuer club = town.club.publicHalf();
    Card card = subject.asUser();
    History.Step step = History.of(club).steps().get(0);
    BigInteger inverse = step.nu().modInverse(PublicKey.of(club).n());

    assertFailsAt(
        2, StatusWord.BAD_SIGNATURE, card, WitnessCommands.commands(club, ZERO, step.nu(), TWO));
    assertFailsAt(
        2,
        StatusWord.BAD_SIGNATURE,
        card,
        WitnessCommands.commands(club, step.y(), step.nu(), TWO));
    assertFailsAt(
        1,
        StatusWord.BAD_SIGNATURE,
        card,
        WitnessCommands.commands(club, step.y().add(TWO), step.nu(), inverse));
    assertFailsAt(1, StatusWord.MALFORMED, card, WitnessCommands.commands(club, ZERO, ONE, ONE));
    assertFailsAt(
        0, StatusWord.MALFORMED, card, WitnessCommands.commands(club, ONE, step.nu(), inverse));
    assertFailsAt(
        0, StatusWord.MALFORMED, card, WitnessCommands.commands(club, TWO, step.nu(), inverse));

    assertThat(card.updateWitness(club).value()).isOne();
    assertUnrevoked(town, card);
  }

  @CardTest
  void aPowerCutLeavesTheOldWitnessOrTheNew(Rig rig) throws IOException {
    Town town = new Town(rig, ProofKind.REVOCATION);
    TestCard subject = member(town);
    PublicIssuer club = town.club.publicHalf();
    Set<Integer> missed = new HashSet<>();
    new PowerCuts(subject)
        .leaveOldOrNew(
            subject::asUser,
            card -> card.updateWitness(club),
            () -> {
              Card card = subject.asUser();
              missed.add(card.updateWitness(club).value());
              assertUnrevoked(town, card);
            });
    assertThat(missed).contains(1).isSubsetOf(0, 1);
  }

  @CardTest
  void anIssuanceThatIsTornBeforeItsWitnessCanBeRunAgain(Rig rig) throws IOException {
    Town town = new Town(rig, ProofKind.REVOCATION);
    TestCard subject = town.card();
    Offer offer = town.club.offer(Town.MEMBER).reference("ours");
    Wiretap tap = new Wiretap(subject);
    tap.changeCommands(
        apdu -> {
          if (apdu[1] == Instruction.WITNESS.ins() && apdu[3] == 2) {
            tap.tearAfter(0);
          }
          return apdu;
        });
    Card torn = Card.connect(tap);
    torn.verifyPin(Samples.PIN);
    assertThatThrownBy(() -> torn.issue(offer)).isInstanceOf(IOException.class);

    Card card = subject.asUser();
    assertThatThrownBy(() -> card.updateWitness(town.club.publicHalf()))
        .hasMessageContaining("Issue it again");
    assertThatThrownBy(() -> card.issue(town.club, Town.MEMBER))
        .hasMessageContaining("the reference to revoke it by");
    assertThat(card.issue(offer).reference()).contains("ours");
    assertThat(town.club.references()).isEqualTo(Map.of("ours", false));
    assertUnrevoked(town, card);
  }

  @CardTest
  void aWitnessGoesWithItsCredential(Rig rig) throws IOException {
    Town town = new Town(rig, ProofKind.REVOCATION);
    TestCard subject = town.card();
    CardState before = subject.state();
    town.join(subject, "ours");
    subject.asAdmin().remove(town.club.publicHalf().typeId());
    assertThat(subject.state()).isEqualTo(before);
  }

  @CardTest
  void anAuditAndAnUpdateNoticeAnUnpublishedAccumulator(Rig rig) throws IOException {
    Town town = new Town(rig, ProofKind.REVOCATION);
    Card card = member(town).asUser();
    card.updateWitness(town.club.publicHalf());
    PublicIssuer published = Issuer.demo(rig.scheme(), town.club.type()).publicHalf();

    assertThat(card.audit(List.of(town.club.publicHalf())).value().toString())
        .contains("a published accumulator");
    assertThat(card.audit(List.of(published)).value().toString())
        .contains("not in these revocations");
    assertThatThrownBy(() -> card.updateWitness(published))
        .hasMessageContaining("newer than this copy");
  }

  /** A member whose witness is one revocation behind. */
  private static TestCard member(Town town) throws IOException {
    TestCard card = town.card();
    town.join(card, "ours");
    town.reserve("other");
    town.club.revoke("other");
    return card;
  }

  private static void assertUnrevoked(Town town, Card card) throws IOException {
    assertThat(card.show(town.club.request().unrevoked()).disclosure().proved())
        .containsExactly("club is not revoked");
  }

  private static void assertFailsAt(int step, int status, Card card, List<WireCommand> commands)
      throws IOException {
    send(card, commands.subList(0, step).toArray(WireCommand[]::new));
    Expect.status(status, card, commands.get(step));
  }
}
