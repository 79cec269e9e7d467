package org.veilcard.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.veilcard.card.Batch;
import org.veilcard.card.Card;
import org.veilcard.card.Transport;
import org.veilcard.credentials.Capability;
import org.veilcard.credentials.Challenge;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.FolderStore;
import org.veilcard.credentials.Inspector;
import org.veilcard.credentials.IssuanceMessage;
import org.veilcard.credentials.IssuanceTerms;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.IssuerLink;
import org.veilcard.credentials.IssuerSession;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.Progress;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.Verifier;
import org.veilcard.credentials.spi.VerifierStore;
import org.veilcard.simulator.Platform;
import org.veilcard.simulator.SimulatedCard;

/** Issuer, holder and verifier that share nothing but JSON, and that do not trust the card. */
class RemotePartiesTest {
  private static final CredentialType RIDE = CredentialType.parse("ride", "zone:int");
  private static final Map<String, Object> ZONE = Map.of("zone", 2);

  @TempDir Path temp;
  private SimulatedCard simulated;
  private Card card;

  @BeforeEach
  void personalise() throws IOException {
    simulated = SimulatedCard.blank(Platform.JAVA_CARD);
    Card.connect(simulated).personalise("1234", "567890");
    card = asUser(simulated);
  }

  @ParameterizedTest
  @EnumSource(Scheme.class)
  void everySchemeIssuesAndShowsThroughJson(Scheme scheme) throws IOException {
    Issuer issuer =
        Issuer.demo(scheme, scheme.has(Capability.DEVICE_KEY) ? RIDE.deviceProtected() : RIDE);
    int count = scheme.has(Capability.TOKENS) ? 2 : 1;
    assertThat(receive(issuer.begin(ZONE, 7, count))).isEqualTo(count);

    VerifierStore store = new FolderStore(temp);
    PublicIssuer known = PublicIssuer.fromBytes(issuer.publicHalf().toBytes());
    Challenge challenge = new Verifier(store).challenge(known.request("zone"));
    Proof proof =
        Proof.fromJson(card.prove(Challenge.fromJson(challenge.toJson())).value().toJson());

    assertThat(new Verifier(store).verify(challenge, proof).integer("zone")).isEqualTo(2);
    assertThatThrownBy(() -> new Verifier(store).verify(challenge, proof))
        .hasMessageContaining("already answered");
  }

  @Test
  void richerProofsAndOffersTravelToo() throws IOException {
    Issuer id = Issuer.demo(Scheme.IDEMIX_1024, CredentialType.parse("id", "name:text,born:date"));
    Issuer club =
        Issuer.demo(Scheme.IDEMIX_1024, CredentialType.parse("club", "name:text").revocable());
    receive(id.begin(Map.of("name", "Zoë 'Z'", "born", "1990-01-31")));
    IssuerSession joining =
        club.offer(Map.of())
            .after(id.request().where("born<2008-12-25"))
            .carry("name", "name")
            .begin();
    receive(joining);
    assertThat(joining.shown().orElseThrow().proved()).containsExactly("id.born < 2008-12-25");

    Request request =
        club.request()
            .and(id.request())
            .where("club.name='Zoë 'Z''")
            .pseudonym("gym")
            .inspect("born", Inspector.generate().publicHalf(), "a dispute");
    assertThat(card.show(Request.fromJson(request.toJson())).disclosure().request())
        .isEqualTo(request);
  }

  @Test
  void aPlainOfferWorksInBbsToo() throws IOException {
    Issuer issuer = Issuer.demo(Scheme.BBS, RIDE);
    card.issue(issuer.offer(ZONE));
    assertThat(card.show(issuer.request("zone")).disclosure().integer("zone")).isEqualTo(2);
    assertThatThrownBy(() -> issuer.offer(ZONE).after(issuer.request()))
        .hasMessageContaining("no issuance on a showing");
  }

  @Test
  void anIssuerEndsAtTheFirstMessageOutOfTurn() throws IOException {
    IssuerSession session = Issuer.demo(Scheme.IDEMIX_1024, RIDE).begin(ZONE);
    assertThatThrownBy(() -> session.ask("sign", Json.object()))
        .hasMessageContaining("expects the step 'begin'");
    assertThatThrownBy(() -> session.ask("begin", Json.object())).hasMessageContaining("has ended");
  }

  @Test
  void aChallengeExpires() throws IOException {
    Issuer issuer = Issuer.demo(Scheme.UPROVE_P256, RIDE);
    card.issue(issuer, ZONE);
    VerifierStore store = new FolderStore(temp);
    Challenge challenge = new Verifier(store).challenge(issuer.request());
    Proof proof = card.prove(challenge).value();

    Verifier later = new Verifier(store, Clock.offset(Clock.systemUTC(), Verifier.CHALLENGE_LIFE));
    assertThatThrownBy(() -> later.verify(challenge, proof)).hasMessageContaining("has expired");
  }

  @Test
  void aCopiedTokenIsRefusedByDefaultAndAfterARestart() throws IOException {
    Issuer inMemory = Issuer.generate(Scheme.UPROVE_P256, RIDE, Progress.NONE);
    card.issue(inMemory, ZONE);
    inMemory.save(temp.resolve("ride"));
    for (Supplier<PublicIssuer> issuer :
        List.<Supplier<PublicIssuer>>of(
            inMemory::publicHalf, () -> PublicIssuer.open(temp.resolve("ride")))) {
      asUser(simulated.copy()).show(issuer.get().request());
      assertThatThrownBy(() -> asUser(simulated.copy()).show(issuer.get().request()))
          .hasMessageContaining("accepted before");
    }
  }

  @Test
  void aCopiedTokenIsRefusedWhenTheChallengeComesBackAsJson() throws IOException {
    Issuer issuer = Issuer.generate(Scheme.UPROVE_P256, RIDE, Progress.NONE);
    card.issue(issuer, ZONE);
    Verifier verifier = new Verifier();
    Challenge first = Challenge.fromJson(verifier.challenge(issuer.request()).toJson());
    Challenge second = Challenge.fromJson(verifier.challenge(issuer.request()).toJson());
    verifier.verify(first, asUser(simulated.copy()).prove(first).value());
    assertThatThrownBy(() -> verifier.verify(second, card.prove(second).value()))
        .hasMessageContaining("accepted before");
  }

  @Test
  void aVerifierNeverGoesBackToFewerRevocations() throws IOException {
    Issuer club = Issuer.demo(Scheme.IDEMIX_1024, RIDE.revocable());
    receive(club.offer(ZONE).begin());
    club.offer(ZONE).reference("other").begin().close();
    PublicIssuer older = PublicIssuer.fromBytes(club.publicHalf().toBytes());
    club.revoke("other");
    PublicIssuer newer = PublicIssuer.fromBytes(club.publicHalf().toBytes());

    VerifierStore store = new FolderStore(temp);
    Card behind = asUser(simulated.copy());
    show(behind, older, store);
    card.updateWitness(newer);
    show(card, newer, store);
    assertThatThrownBy(() -> show(behind, older, store)).hasMessageContaining("out of date");
  }

  private static void show(Card card, PublicIssuer issuer, VerifierStore store) throws IOException {
    Challenge challenge = new Verifier(store).challenge(issuer.request());
    new Verifier(store).verify(challenge, card.prove(challenge).value());
  }

  @Test
  void aCardThatUnderReportsASaleGetsOnlyTheSpareSignatures() throws IOException {
    Path folder = temp.resolve("ride");
    Issuer.create(folder, Scheme.UPROVE_P256, RIDE, Progress.NONE);
    Batch sale = Batch.of(1);
    for (int copy = 0; copy < 1 + IssuerSession.SPARE_SIGNATURES; copy++) {
      asUser(simulated.copy()).issue(Issuer.open(folder), ZONE, sale, progress -> {});
    }
    assertThatThrownBy(() -> card.issue(Issuer.open(folder), ZONE, sale, progress -> {}))
        .hasMessageContaining("has had all its signatures");
    assertThat(card.issue(Issuer.open(folder), ZONE, Batch.of(1), progress -> {}).value()).isOne();
  }

  @Test
  void aSecondTypeUnderAnImportedKeyIsRefusedWhereItMeetsTheFirst() throws IOException {
    Issuer.demo(Scheme.IDEMIX_1024, RIDE).save(temp);
    Files.delete(temp.resolve("issuer.json"));
    Function<CredentialType, Issuer> imported =
        type ->
            Issuer.importIrma(
                type, temp.resolve("public-key.xml"), temp.resolve("private-key.xml"));
    card.issue(imported.apply(RIDE), ZONE);
    card.issue(imported.apply(RIDE), ZONE);

    assertThatThrownBy(
            () ->
                card.issue(
                    imported.apply(CredentialType.parse("badge", "a:int,b:int")),
                    Map.of("a", 1, "b", 2)))
        .hasMessageContaining("holds the type 'ride' under this issuer's key");
  }

  private int receive(IssuerSession session) throws IOException {
    try (session) {
      IssuerLink wire =
          message ->
              IssuanceMessage.fromJson(
                  session.answer(IssuanceMessage.fromJson(message.toJson())).toJson());
      return card.receive(IssuanceTerms.fromJson(session.terms().toJson()), wire, progress -> {})
          .value();
    }
  }

  private static Card asUser(Transport transport) throws IOException {
    Card card = Card.connect(transport);
    card.verifyPin("1234");
    return card;
  }
}
