package org.veilcard.conformance.compound;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.veilcard.credentials.Scheme.IDEMIX_1024;
import static org.veilcard.credentials.Scheme.IDEMIX_2048;

import java.io.IOException;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import org.veilcard.card.Card;
import org.veilcard.card.CardInfo.ProofKind;
import org.veilcard.card.CardStatus;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.StatusWord;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.Expect;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.TestCard;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Offer;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.idemix.CompoundStatement;
import org.veilcard.credentials.spi.Octets;
import org.veilcard.simulator.Quirk;

/** Compound proofs within what a chip has: its engines, its one running hash and its pool. */
class ChipTest {
  private static final int PAGE = 256;

  @CardTest({IDEMIX_1024, IDEMIX_2048})
  void everyStatementHoldsOnTheFallbackRoutes(Rig rig) throws IOException {
    List<Quirk> quirks =
        List.of(
            Quirk.PUBLIC_POWERS_ONLY,
            Quirk.NO_SPECIAL_MODULI,
            Quirk.SHORT_EXPONENTS,
            Quirk.NO_TRANSIENT_KEYS,
            Quirk.STRIPS_LEADING_ZEROS,
            Quirk.T0);
    assumeTrue(rig.quirks().containsAll(quirks), "the platform has one route");
    Town town = new Town(rig);
    TestCard subject =
        rig.blank(spec -> spec.with(quirks.toArray(Quirk[]::new))).personaliseForOperator();
    town.join(subject, "earlier");
    town.join(subject, "ours");
    town.club.revoke("earlier");
    Card card = subject.asUser();
    card.issue(town.id, Town.personWith("points", 1));
    assertThat(card.updateWitness(town.club.publicHalf()).value()).isEqualTo(1);

    Request request =
        town.id
            .request()
            .and(town.club.request("level"))
            .unrevoked()
            .where("id.name = club.name")
            .where("points >= 1")
            .where("born < 2000-01-01")
            .inspect("points", Town.inspector().publicHalf(), "audit")
            .pseudonym("desk");
    Issuer badge = town.issuer("badge", "points:int");
    card.issue(badge.offer(Map.of()).after(request).carry("points", "id.points"));
    assertThat(card.show(badge.request("points")).disclosure().integer("points")).isEqualTo(1);
  }

  @CardTest
  void aChallengeThatIsBrokenOffSpoilsNoLaterHash(Rig rig) throws IOException {
    Town town = new Town(rig);
    TestCard subject = town.card();
    for (boolean selectsAgain : new boolean[] {false, true}) {
      Card card = subject.connect();
      card.session().run(Raw.begin(rig.scheme()));
      card.session().run(Instruction.CHALLENGE.with(0, new byte[256]));

      Card next = selectsAgain ? subject.connect() : card;
      assertThat(next.show(town.id.request("points")).disclosure().integer("points")).isEqualTo(41);
    }
  }

  @CardTest
  void anInspectorsKeyBorrowsFourPagesAndSparesAnIssuance(Rig rig) throws IOException {
    Town town = new Town(rig, ProofKind.INSPECTION);
    Issuer badge = town.issuer("badge", "name:text:nogate");
    Request twice =
        town.id
            .request()
            .inspect("name", Town.inspector().publicHalf(), "first")
            .inspect("points", Town.inspector().publicHalf(), "second");
    Offer offer = badge.offer(Map.of()).after(twice).carry("name", "name");
    Card roomy = town.card().asUser();
    roomy.issue(offer);
    CardStatus status = roomy.status().value();
    int used = (int) (status.poolBytes() - status.freeBytes()) / PAGE;

    Card tight = withId(rig, town, used + 4);
    tight.issue(offer);
    assertThat(tight.status().value().freeBytes()).isEqualTo(4 * PAGE);
    assertThat(tight.show(badge.request("name")).attributes())
        .isEqualTo(Map.of("name", Town.PERSON.get("name")));

    Card full = withId(rig, town, used + 3);
    CardStatus before = full.status().value();
    Expect.refusal(StatusWord.FULL, () -> full.issue(offer));
    assertThat(full.status().value()).isEqualTo(before);
  }

  /** A card cannot check an inspector's key. Under this one, powers and their products are 0. */
  @CardTest
  void aDegenerateInspectorsKeyHarmsNothing(Rig rig) throws IOException {
    Town town = new Town(rig, ProofKind.INSPECTION);
    Card card = town.card().asUser();
    BigInteger five = BigInteger.valueOf(5);
    byte[] modulus = Octets.fixed(five.pow(882), PAGE);
    byte[] base = Octets.fixed(five.pow(441), PAGE);
    byte[] fingerprint = Octets.sha256(Octets.join(modulus, base, base));

    byte[] ciphertext =
        Raw.send(
            card,
            Raw.begin(rig.scheme()),
            Raw.commit(CompoundStatement.INSPECTION, modulus),
            Raw.commit(CompoundStatement.INSPECTION, base),
            Raw.commit(CompoundStatement.INSPECTION, base),
            Raw.commit(
                CompoundStatement.INSPECTION, Raw.attribute(town.id, "points"), fingerprint));

    assertThat(ciphertext).isEqualTo(new byte[PAGE]);
    assertThat(card.show(town.id.request("points")).disclosure().integer("points")).isEqualTo(41);
  }

  private static Card withId(Rig rig, Town town, int pages) throws IOException {
    Card card = rig.blank(spec -> spec.withPoolPages(pages)).personalise().asUser();
    card.issue(town.id, Town.PERSON);
    return card;
  }
}
