package org.veilcard.credentials.idemix;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.veilcard.credentials.idemix.Cast.COURT;
import static org.veilcard.credentials.idemix.Cast.COURT_KEY;
import static org.veilcard.credentials.idemix.Cast.MEMBER;
import static org.veilcard.credentials.idemix.Cast.OTHER_SECRET;
import static org.veilcard.credentials.idemix.Cast.SECRET;
import static org.veilcard.credentials.idemix.Cast.assertRefused;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Disclosure;
import org.veilcard.credentials.InspectorKey;
import org.veilcard.credentials.IssuanceTerms;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Offer;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.Verifier;
import org.veilcard.credentials.spi.Octets;

/** For each clause, a prover that follows the protocol with secrets that do not fit. */
class CheatingCompoundProverTest {
  private static final String FAILS = "does not verify";

  private static final Issuer BONUS =
      Issuer.demo(Scheme.IDEMIX_1024, CredentialType.parse("bonus", "year:int,points:int"));

  private final Cast cast = new Cast(Scheme.IDEMIX_1024);
  private final Held id = cast.id;
  private final Held club = cast.club;

  @ParameterizedTest
  @EnumSource(names = {"IDEMIX_1024", "IDEMIX_2048"})
  void anHonestProverIsAccepted(Scheme scheme) {
    Cast honest = new Cast(scheme);
    Request request = honest.everything();
    Disclosure shown = Verifier.verifySaved(request, honest.proveEverything(request).proof());

    assertThat(shown.attributes()).isEqualTo(Map.of("club.level", 3L));
    assertThat(shown.attributes(honest.clubs.publicHalf())).isEqualTo(Map.of("level", 3L));
    assertThat(shown.attributes(honest.ids.publicHalf())).isEmpty();
    byte[] pseudonym = Octets.fixed(CompoundHostProver.pseudonymOf("shop", SECRET), 256);
    assertThat(shown.pseudonym()).contains(HexFormat.of().formatHex(Octets.sha256(pseudonym)));
    assertThat(shown.proved()).hasSize(8).contains("club is not revoked", "id.points > 17");
  }

  @Test
  void twoHoldersCannotPoolTheirCredentials() {
    Held friends = Held.issued(cast.clubs.offer(MEMBER), OTHER_SECRET);
    Request request = cast.ids.request().and(cast.clubs.request()).allowRevoked();
    assertRefused(
        request, cast.prover(request).credential(id).credential(friends), "master secret");
  }

  @Test
  void unequalAttributesAreRefused() {
    Request pair =
        cast.ids.request().and(cast.clubs.request()).allowRevoked().where("points = level");
    CompoundHostProver both = cast.prover(pair).credential(id).credential(club);
    assertRefused(pair, both.equal(id.slot("points"), club.slot("level")), FAILS);

    Request one = cast.ids.request().where("points = 42");
    assertRefused(one, cast.prover(one).credential(id).constant(id.slot("points"), 42), FAILS);
  }

  @Test
  void aPseudonymOfAnotherSecretOrScopeIsRefused() {
    Request request = cast.ids.request().pseudonym("shop");
    for (BigInteger wrong :
        List.of(
            CompoundHostProver.pseudonymOf("shop", OTHER_SECRET),
            CompoundHostProver.pseudonymOf("bar", SECRET))) {
      assertRefused(request, cast.prover(request).credential(id).pseudonym("shop", wrong), FAILS);
    }
  }

  /** With -P, the equation holds for every even c, and would give the holder a second name. */
  @Test
  void aPseudonymOutsideTheSubgroupIsRefused() {
    Request request = Request.ofPseudonym("shop");
    BigInteger honest = CompoundHostProver.pseudonymOf("shop", SECRET);
    Proof alone = cast.prover(request).pseudonym("shop", honest).proof();
    assertThat(Verifier.verifySaved(request, alone).pseudonym()).isPresent();

    for (BigInteger wrong :
        List.of(CompoundHostProver.P.subtract(honest), ZERO, ONE, CompoundHostProver.P)) {
      assertRefused(request, cast.prover(request).pseudonym("shop", wrong), "not in its group");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "points >= 42, 0, 42",
    "points > 41, 0, 42",
    "points <= 40, 1, 40",
    "points < 1, 1, 0"
  })
  void aFalseInequalityIsRefused(String claim, int sense, long bound) {
    Request request = cast.ids.request().where(claim);
    Held.Slot points = id.slot("points");
    assertRefused(
        request, cast.prover(request).credential(id).inequality(points, sense, bound), FAILS);
    assertRefused(
        request,
        cast.prover(request).credential(id).inequality(points, sense, bound, ZERO, ZERO, 453),
        FAILS);

    // With d = 0 and the whole negative gap in r, every equation holds.
    BigInteger r = BigInteger.valueOf(-Math.abs(41 - bound)).shiftLeft(840);
    assertRefused(
        request,
        cast.prover(request).credential(id).inequality(points, sense, bound, ZERO, r, 900),
        "response for r is out of range");
  }

  @Test
  void aRevokedHolderIsRefusedWhateverItTries() {
    BigInteger oldNu = club.latestNu();
    BigInteger oldWitness = club.witness();
    Held friends = Held.issued(cast.clubs.offer(MEMBER), OTHER_SECRET);
    cast.clubs.revoke("ours");
    BigInteger nu = club.latestNu();
    BigInteger x = club.handle();

    assertRevoked(oldNu, oldWitness, x, "before the latest revocation");
    assertRevoked(nu, oldWitness, x, FAILS);
    assertRevoked(nu, friends.witness(), friends.handle(), FAILS);
    assertRevoked(nu, nu, ONE, FAILS);
    assertRevoked(nu, ZERO, x, "C_u is not a unit");
    assertRevoked(TWO.modPow(x, club.key().n()), TWO, x, "not in this copy");

    Request request = cast.clubs.request().unrevoked();
    assertRefused(request, cast.prover(request).credential(club), "other parts");
  }

  @Test
  void aRevokedHolderCannotChooseClaimsThatSkipTheCheck() {
    cast.clubs.revoke("ours");
    Request lax = cast.clubs.request().allowRevoked().where("level = 3");
    CompoundHostProver prover = cast.prover(lax).credential(club).constant(club.slot("level"), 3);
    Proof proof = numbers(prover).toProof(lax, Cast.NONCE);

    assertThat(Verifier.verifySaved(lax, proof).proved()).containsExactly("club.level = 3");
    assertThatThrownBy(() -> Verifier.verifySaved(cast.clubs.publicHalf(), proof))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("is not revoked");
  }

  @Test
  void anIssuerBuildsOnNoRevokedCredentialAndNoEarlierShowing() {
    BigInteger nu = club.latestNu();
    BigInteger witness = club.witness();
    Offer offer = BONUS.offer(Map.of("year", 2027)).after(cast.clubs.request());
    IssuanceTerms terms = offer.carry("points", "level").begin().terms();
    CredentialSigner first = Held.signer(BONUS).begin(terms.values());
    CredentialSigner second = Held.signer(BONUS).begin(terms.values());
    LinkedIssuance linked = new LinkedIssuance(terms, first);
    CompoundHostProver prover =
        new CompoundHostProver(cast.scheme, LinkedIssuance.context(terms), first.nonce(), SECRET)
            .credential(club)
            .unrevoked(club, nu, witness, club.handle());
    Held.Slot level = club.slot("level");
    Function<BigInteger, Commitment> pending =
        prover.issuance(
            PublicKey.of(BONUS.publicHalf()), first.context(), SECRET, 2, level, level.value());
    CompoundProof proof = numbers(prover);
    Commitment commitment = pending.apply(proof.c());

    assertThatThrownBy(() -> new LinkedIssuance(terms, second).sign(proof, commitment))
        .hasMessageContaining(FAILS);
    cast.clubs.revoke("ours");
    assertThatThrownBy(() -> linked.sign(proof, commitment))
        .hasMessageContaining("before the latest revocation");
  }

  @Test
  void aCiphertextOfAnotherValueOrForAnotherKeyIsRefused() {
    Request request = cast.ids.request().inspect("points", COURT.publicHalf(), "audit");
    Held.Slot points = id.slot("points");
    InspectorKey own = InspectorKey.of(COURT_KEY.n(), COURT_KEY.g().add(ONE));
    assertRefused(
        request, cast.prover(request).credential(id).inspection(points, COURT_KEY, TWO), FAILS);
    assertRefused(
        request,
        cast.prover(request).credential(id).inspection(points, own, points.value()),
        FAILS);
  }

  @Test
  void anIssuerSignsOnlyTheShownSecretAndTheCarriedValue() {
    BigInteger points = id.slot("points").value();
    assertThat(issue(SECRET, points).findings().values()).hasSize(1);
    assertThatThrownBy(() -> issue(SECRET, points.add(ONE))).hasMessageContaining(FAILS);
    assertThatThrownBy(() -> issue(OTHER_SECRET, points)).hasMessageContaining("master secret");
  }

  private LinkedIssuance.Signed issue(BigInteger secret, BigInteger carried) {
    IssuanceTerms terms =
        BONUS
            .offer(Map.of("year", 2027))
            .after(cast.ids.request("name"))
            .carry("points", "points")
            .begin()
            .terms();
    CredentialSigner signer = Held.signer(BONUS).begin(terms.values());
    LinkedIssuance linked = new LinkedIssuance(terms, signer);

    CompoundHostProver prover =
        new CompoundHostProver(cast.scheme, LinkedIssuance.context(terms), signer.nonce(), SECRET)
            .credential(id, "name");
    Function<BigInteger, Commitment> commitment =
        prover.issuance(
            PublicKey.of(BONUS.publicHalf()),
            signer.context(),
            secret,
            2,
            id.slot("points"),
            carried);
    CompoundProof proof = numbers(prover);
    LinkedIssuance.Signed signed = linked.sign(proof, commitment.apply(proof.c()));
    assertThatThrownBy(() -> linked.sign(proof, commitment.apply(proof.c())))
        .hasMessageContaining("already been answered");
    return signed;
  }

  private CompoundProof numbers(CompoundHostProver prover) {
    JsonNode file = prover.finish();
    return CompoundProof.fromJson(
        cast.scheme, file.get("proofs").valueStream().toList(), file.get("compound"));
  }

  private void assertRevoked(BigInteger nu, BigInteger u, BigInteger x, String reason) {
    Request request = cast.clubs.request().unrevoked();
    assertRefused(request, cast.prover(request).credential(club).unrevoked(club, nu, u, x), reason);
  }
}
