package org.veilcard.conformance.compound;

import static org.assertj.core.api.Assertions.assertThat;
import static org.veilcard.credentials.Scheme.IDEMIX_1024;
import static org.veilcard.credentials.Scheme.IDEMIX_2048;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.veilcard.card.Card;
import org.veilcard.card.CardInfo.ProofKind;
import org.veilcard.card.Issued;
import org.veilcard.card.wire.StatusWord;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.Expect;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.conformance.fixture.TestCard;
import org.veilcard.credentials.Disclosure;
import org.veilcard.credentials.Inspector;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.PublicInspector;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Verifier;

/** Each kind of compound proof, from issuance to a saved file, at both key sizes. */
class FeatureTest {
  @CardTest({IDEMIX_1024, IDEMIX_2048})
  void showsThreeCredentialsOfOneHolder(Rig rig) throws IOException {
    Town town = new Town(rig);
    Card card = town.card().asUser();
    Issuer library = town.issuer("library", "branch:int");
    card.issue(town.pass, Samples.VALUES);
    card.issue(library, Map.of("branch", 0));

    Request request =
        town.id.request("born").and(town.pass.request("zone", "note")).and(library.request());
    assertThat(showAndSave(card, request).attributes())
        .containsExactly(
            Map.entry("id.born", Town.PERSON.get("born")),
            Map.entry("pass.zone", 2L),
            Map.entry("pass.note", Samples.VALUES.get("note")));
  }

  @CardTest({IDEMIX_1024, IDEMIX_2048})
  void provesEqualitiesAndRefusesFalseOnes(Rig rig) throws IOException {
    Town town = new Town(rig);
    Card card = town.card().asUser();
    card.issue(town.pass, Samples.VALUES);
    Request both = town.id.request().and(town.pass.request());

    Request request =
        both.where("id.name = pass.name")
            .where("points = 41")
            .where("student = true")
            .where("note = '" + Samples.VALUES.get("note") + "'");
    assertThat(showAndSave(card, request).proved()).contains("id.name = pass.name").hasSize(5);
    for (String lie : List.of("points = zone", "points = 40", "id.name = note", "note = A")) {
      assertThat(Expect.refusal(StatusWord.FALSE_STATEMENT, () -> card.show(both.where(lie))))
          .hasMessageContaining("does not meet");
    }
  }

  @CardTest({IDEMIX_1024, IDEMIX_2048})
  void givesAPseudonymAloneAndWithACredential(Rig rig) throws IOException {
    Town town = new Town(rig, ProofKind.PSEUDONYMS);
    Card card = town.card().asUser();

    Optional<String> alone = showAndSave(card, Request.ofPseudonym("shop")).pseudonym();
    assertThat(alone).isPresent();
    assertThat(showAndSave(card, town.id.request("points").pseudonym("shop")).pseudonym())
        .isEqualTo(alone);
  }

  @CardTest({IDEMIX_1024, IDEMIX_2048})
  void issuesAfterAShowingAndCarriesValuesOver(Rig rig) throws IOException {
    Town town = new Town(rig);
    Card card = town.card().asUser();
    Map<String, Object> given = new HashMap<>(Samples.VALUES);
    given.keySet().removeAll(List.of("name", "born"));

    Issued issued =
        card.issue(
            town.pass
                .offer(given)
                .after(town.id.request("points"))
                .carry("name", "name")
                .carry("born", "born"));
    assertThat(issued.shown().orElseThrow().attributes()).isEqualTo(Map.of("points", 41L));
    Request all = town.pass.request("zone", "born", "student", "name", "note");
    assertThat(card.show(all).attributes()).isEqualTo(Samples.VALUES);
  }

  @CardTest
  void issuesAfterAPseudonym(Rig rig) throws IOException {
    Town town = new Town(rig, ProofKind.PSEUDONYMS);
    Card card = town.card().asUser();

    Issued issued = card.issue(town.pass.offer(Samples.VALUES).after(Request.ofPseudonym("shop")));
    assertThat(card.show(town.pass.request().pseudonym("shop")).disclosure().pseudonym())
        .isEqualTo(issued.shown().orElseThrow().pseudonym());
  }

  @CardTest({IDEMIX_1024, IDEMIX_2048})
  void provesInequalitiesAndRefusesFalseOnes(Rig rig) throws IOException {
    Town town = new Town(rig, ProofKind.INEQUALITIES);
    Card card = town.card().asUser();

    Request request = town.id.request().where("born <= 2008-12-25").where("points > 17");
    assertThat(showAndSave(card, request).proved())
        .containsExactly("id.born <= 2008-12-25", "id.points > 17");
    for (String lie : List.of("born < 1990-01-31", "points >= 42")) {
      Expect.refusal(StatusWord.FALSE_STATEMENT, () -> card.show(town.id.request().where(lie)));
    }
  }

  @CardTest({IDEMIX_1024, IDEMIX_2048})
  void encryptsToAnInspector(Rig rig) throws IOException {
    Town town = new Town(rig, ProofKind.INSPECTION);
    Card card = town.card().asUser();
    PublicInspector court = Town.inspector().publicHalf();

    Request request =
        town.id.request().inspect("name", court, "fraud").inspect("born", court, "age");
    assertThat(Town.inspector().reveal(request, card.show(request).proof()))
        .containsExactly(
            new Inspector.Opening("name", "fraud", Town.PERSON.get("name"), false),
            new Inspector.Opening("born", "age", Town.PERSON.get("born"), false));
  }

  @CardTest({IDEMIX_1024, IDEMIX_2048})
  void provesNonRevocationUntilItIsRevoked(Rig rig) throws IOException {
    Town town = new Town(rig, ProofKind.REVOCATION);
    TestCard subject = town.card();
    town.reserve("earlier");
    town.join(subject, "ours");
    town.reserve("later");
    Card card = subject.asUser();
    Request request = town.club.request("level").unrevoked();
    assertThat(showAndSave(card, request).proved()).containsExactly("club is not revoked");

    town.club.revoke("earlier");
    town.club.revoke("later");
    assertThat(Expect.refusal(StatusWord.NO_WITNESS, () -> card.show(request)))
        .hasMessageContaining("Update the witness first");
    assertThat(card.updateWitness(town.club.publicHalf()).value()).isEqualTo(2);
    assertThat(card.updateWitness(town.club.publicHalf()).value()).isZero();
    assertThat(showAndSave(card, request).integer("level")).isEqualTo(3);

    town.club.revoke("ours");
    assertThat(
            Expect.refusal(
                StatusWord.FALSE_STATEMENT, () -> card.updateWitness(town.club.publicHalf())))
        .hasMessageContaining("is revoked");
    Expect.refusal(StatusWord.NO_WITNESS, () -> card.show(request));
  }

  @CardTest
  void provesEverythingAtOnceThroughADesksChannel(Rig rig) throws IOException {
    Town town =
        new Town(
            rig,
            ProofKind.PSEUDONYMS,
            ProofKind.INEQUALITIES,
            ProofKind.REVOCATION,
            ProofKind.INSPECTION);
    TestCard subject = town.operatorCard();
    town.join(subject, "ours");
    Request request =
        town.id
            .request()
            .and(town.club.request("level"))
            .unrevoked()
            .where("id.name = club.name")
            .where("born < 2000-01-01")
            .inspect("points", Town.inspector().publicHalf(), "audit")
            .pseudonym("desk");
    Issuer badge = town.issuer("badge", "name:text:nogate");

    Card card = subject.asUser();
    Disclosure shown = showAndSave(card, request);
    Issued issued = card.issue(badge.offer(Map.of()).after(request).carry("name", "club.name"));
    assertThat(issued.shown().orElseThrow().pseudonym()).isEqualTo(shown.pseudonym());
    assertThat(card.show(badge.request("name")).attributes())
        .isEqualTo(Map.of("name", Town.PERSON.get("name")));
  }

  private static Disclosure showAndSave(Card card, Request request) throws IOException {
    return Verifier.verifySaved(request, Proof.fromJson(card.show(request).proof().toJson()));
  }
}
