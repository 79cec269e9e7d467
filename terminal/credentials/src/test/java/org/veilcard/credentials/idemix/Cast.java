package org.veilcard.credentials.idemix;

import static java.math.BigInteger.ONE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.util.Map;
import java.util.Random;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Inspector;
import org.veilcard.credentials.InspectorKey;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.Verifier;

/** Two issuers, an inspector, and a holder with a credential from each. */
final class Cast {
  static final BigInteger SECRET = BigInteger.probablePrime(255, new Random(1));
  static final BigInteger OTHER_SECRET = SECRET.add(ONE);
  static final byte[] NONCE = "sixteen byte one".getBytes(UTF_8);
  static final Inspector COURT = Inspector.generate();
  static final InspectorKey COURT_KEY = keyOf(COURT);
  static final Map<String, Object> PERSON =
      Map.of("name", "Zoë", "born", "1990-01-31", "points", 41);
  static final Map<String, Object> MEMBER = Map.of("name", "Zoë", "level", 3);

  final Scheme scheme;
  final Issuer ids;
  final Issuer clubs;
  final Held id;
  final Held club;

  Cast(Scheme scheme) {
    this.scheme = scheme;
    ids = Issuer.demo(scheme, CredentialType.parse("id", "name:text,born:date,points:int"));
    clubs = Issuer.demo(scheme, CredentialType.parse("club", "name:text,level:int").revocable());
    id = Held.issued(ids.offer(PERSON), SECRET);
    club = Held.issued(clubs.offer(MEMBER).reference("ours"), SECRET);
  }

  CompoundHostProver prover(Request request) {
    return new CompoundHostProver(scheme, request.context(), NONCE, SECRET);
  }

  /** A request with every kind of clause. */
  Request everything() {
    return ids.request()
        .and(clubs.request("level"))
        .unrevoked()
        .where("id.name = club.name")
        .where("points = 41")
        .where("born <= 2008-12-25")
        .where("points > 17")
        .inspect("born", COURT.publicHalf(), "fraud")
        .pseudonym("shop");
  }

  /** Proves the clauses of {@link #everything}, under the context of any request. */
  CompoundHostProver proveEverything(Request request) {
    return prover(request)
        .credential(id)
        .credential(club, "level")
        .unrevoked(club, club.latestNu(), club.witness(), club.handle())
        .equal(id.slot("name"), club.slot("name"))
        .constant(id.slot("points"), 41)
        .inequality(id.slot("born"), 1, 20081225)
        .inequality(id.slot("points"), 0, 18)
        .inspection(id.slot("born"), COURT_KEY, id.slot("born").value())
        .pseudonym("shop", CompoundHostProver.pseudonymOf("shop", SECRET));
  }

  static void assertRefused(Request request, CompoundHostProver prover, String reason) {
    Proof proof = prover.proof();
    assertThatThrownBy(() -> Verifier.verifySaved(request, proof))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining(reason);
  }

  static InspectorKey keyOf(Inspector inspector) {
    Request request =
        Issuer.demo(Scheme.IDEMIX_1024, CredentialType.parse("any", "a:int"))
            .request()
            .inspect("a", inspector.publicHalf(), "any");
    return request.clauses().inspections().get(0).key();
  }
}
