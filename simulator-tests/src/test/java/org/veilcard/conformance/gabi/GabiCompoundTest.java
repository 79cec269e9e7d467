package org.veilcard.conformance.gabi;

import static java.math.BigInteger.TWO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.veilcard.credentials.Scheme.IDEMIX_1024;
import static org.veilcard.credentials.Scheme.IDEMIX_2048;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.math.BigInteger;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.veilcard.card.Card;
import org.veilcard.card.CardInfo.ProofKind;
import org.veilcard.card.idemix.CompoundProver;
import org.veilcard.card.idemix.IdemixDriver;
import org.veilcard.card.spi.IssuanceCommands;
import org.veilcard.conformance.compound.Town;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.conformance.fixture.TestCard;
import org.veilcard.credentials.IssuanceTerms;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.idemix.IdemixMessages;
import org.veilcard.credentials.idemix.IssuerSignature;
import org.veilcard.credentials.idemix.LinkedIssuance;
import org.veilcard.credentials.spi.Octets;

/** gabi judges the parts of a card's compound proofs that it knows. */
@Tag("exhaustive")
class GabiCompoundTest {
  @CardTest({IDEMIX_1024, IDEMIX_2048})
  void acceptsLinkedShowingsBesideClausesThatItLacks(Rig rig) throws IOException {
    Town town = new Town(rig, ProofKind.PSEUDONYMS);
    try (Gabi gabi = Gabi.start(town.pass)) {
      Card card = town.card().asUser();
      card.issue(town.pass, Samples.VALUES);
      Request request =
          town.id
              .request("points")
              .and(town.pass.request("note"))
              .where("id.name = pass.name")
              .pseudonym("shop");
      JsonNode file = Json.parse(card.show(request).proof().toJson());

      assertThat(gabi.verifies(request, file)).isTrue();
      ((ObjectNode) file.at("/proofs/0/a_disclosed")).put("3", Json.base64(TWO));
      assertThat(gabi.verifies(request, file)).isFalse();
    }
  }

  /** gabi takes any short response for the handle's, which at 1024 bits is sometimes another. */
  @CardTest(IDEMIX_2048)
  void acceptsNonRevocationForTheLatestAccumulatorAlone(Rig rig) throws IOException {
    Town town = new Town(rig, ProofKind.REVOCATION);
    try (Gabi gabi = Gabi.start(town.club)) {
      TestCard subject = town.card();
      town.reserve("other");
      town.join(subject, "ours");
      town.club.revoke("other");
      Card card = subject.asUser();
      card.updateWitness(town.club.publicHalf());
      Request request = town.club.request("level").and(town.id.request()).unrevoked();
      JsonNode file = Json.parse(card.show(request).proof().toJson());

      assertThat(gabi.verifies(request, file)).isTrue();
      town.club.revoke("ours");
      assertThat(gabi.verifies(request, file)).isFalse();
    }
  }

  @CardTest
  void acceptsAShowingWithABlindAttributeAndSignsIt(Rig rig) throws IOException {
    Town town = new Town(rig);
    Issuer badge = town.issuer("badge", "year:int,name:text:nogate");
    Request basis = town.id.request("points");
    IssuanceTerms terms =
        badge.offer(Map.of("year", 2027)).after(basis).carry("name", "name").begin().terms();
    try (Gabi gabi = Gabi.start(badge)) {
      Card card = town.card().asUser();
      IssuanceCommands issuance = new IssuanceCommands(card.session(), badge.publicHalf());
      issuance.load(issuance.begin(0), terms.values(), terms.carried());
      var signer = gabi.key().begin(terms.values());
      LinkedIssuance linked = new LinkedIssuance(terms, signer);
      IdemixMessages.Committed answer =
          new CompoundProver(card.session(), rig.scheme(), terms.basis())
              .proveForIssuance(LinkedIssuance.context(terms), signer.nonce(), signer.context());

      // gabi has one context for the holder's proof and the issuer's, where the card has two.
      BigInteger context =
          linked.replay(answer.showing().orElseThrow(), answer.commitment()).context();
      ObjectNode request =
          Gabi.issueRequest(
              Octets.minimal(context), signer.nonce(), answer.commitment(), terms.values());
      Gabi.withShown(request, basis)
          .put("issuer_context", Json.base64(Octets.number(signer.context())));
      ArrayNode proofs = (ArrayNode) request.at("/message/combinedProofs");
      proofs.insert(0, answer.showing().orElseThrow().proofsJson().get(0));
      ObjectNode blind = ((ObjectNode) proofs.get(1)).putObject("m_user_responses");

      blind.set("2", proofs.at("/0/a_responses/2"));
      assertThatThrownBy(() -> gabi.call(request)).hasMessageContaining("does not verify");
      blind.set("2", proofs.at("/0/a_responses/1"));
      new IdemixDriver().deliver(issuance, IssuerSignature.fromJson(gabi.call(request)));
      assertThat(card.show(badge.request("year", "name")).attributes())
          .isEqualTo(Map.of("year", 2027L, "name", Town.PERSON.get("name")));
    }
  }
}
