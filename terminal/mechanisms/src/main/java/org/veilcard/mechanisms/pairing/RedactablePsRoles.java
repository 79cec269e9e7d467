package org.veilcard.mechanisms.pairing;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.veilcard.credentials.bbs.BbsSuite;
import org.veilcard.credentials.bbs.curve.G1Point;
import org.veilcard.credentials.bbs.curve.G2Point;
import org.veilcard.credentials.bbs.curve.PairingProduct;
import org.veilcard.mechanisms.pairing.RedactablePsMechanism.Application;
import org.veilcard.mechanisms.pairing.RedactablePsMechanism.Public;
import org.veilcard.mechanisms.pairing.RedactablePsMechanism.Signed;
import org.veilcard.mechanisms.spi.CborCodec;
import org.veilcard.mechanisms.spi.CborCodec.Item;
import org.veilcard.mechanisms.spi.ClaimPositions;
import org.veilcard.mechanisms.spi.FieldHash;
import org.veilcard.mechanisms.spi.HolderAndVerifier;
import org.veilcard.mechanisms.spi.IssuerLine;
import org.veilcard.mechanisms.spi.NamedClaim;
import org.veilcard.mechanisms.spi.Untrusted;

/**
 * Holder and verifier of {@link RedactablePsMechanism}. Claim i is message i + 1.
 *
 * <p>Anybody could replay a bare derived signature. So it is derived for I and message 0, which is
 * given only as the commitment C, with a Schnorr proof of C's opening that is bound to the query.
 * That also keeps the derived set K from being empty, where the second equation would hold for any
 * s1, and a presentation would need no credential.
 *
 * <pre>
 * present: K = I and 0    C = m_0·Y_0 + u·g    S1' = r·S1    S2' = r·S2 + (t + u)·S1'
 *          s1 = t·g + Σ_J m_j·Y_j              s2 = t·Σ_K Y_k + Σ_J m_j·(Σ_K Z_kj)
 * verify:  pair(X + s1 + C + Σ_I m_i·Y_i, S1') = pair(g, S2')
 *          pair(s1, Σ_K YY_k) = pair(s2, G)
 * </pre>
 */
final class RedactablePsRoles
    extends HolderAndVerifier<RedactablePsRoles.Stored, RedactablePsRoles.Shown> {
  record Stored(BigInteger secret, Signed signature) {}

  record Derived(List<Integer> positions, Signed blinded, G1Point s1, G1Point s2, G1Point c) {
    /** What the Schnorr proof covers beside C. */
    byte[] digest(byte[] binding) {
      return new FieldHash("redactable presentation")
          .numbers(positions)
          .list(List.of(blinded.s1().encode(), blinded.s2().encode(), s1.encode(), s2.encode()))
          .bytes(binding)
          .digest();
    }
  }

  record Shown(Derived derived, SchnorrProof opening) {}

  private final Public key;
  private final int claims;

  /** The rows of Z that have been needed. Decoding all takes a third of a second at 100 claims. */
  private final Map<Integer, List<G1Point>> rowsOfZ = new ConcurrentHashMap<>();

  RedactablePsRoles(CborCodec codec, byte[] publicKey) {
    super(codec, publicKey, Stored.class, Shown.class);
    key = codec.read(Item.PUBLIC_KEY, publicKey, Public.class);
    claims = key.y().size() - 1;
  }

  @Override
  protected Stored receive(List<byte[]> messages, IssuerLine issuer) {
    BigInteger secret = CurveScalars.random();
    G2Point userKey = G2Point.GENERATOR.times(secret);
    SchnorrProof proof =
        SchnorrProof.of(
            Application.ownerOf(userKey), List.of(secret), issuer.opening(byte[].class));
    return new Stored(secret, issuer.ask(new Application(userKey, proof), Signed.class));
  }

  @Override
  protected void checkSignature(Stored stored, List<byte[]> messages) {
    G1Point sum = G1Point.sumOfProducts(key.y(), scalars(stored, messages));
    Untrusted.require(
        signs(stored.signature(), sum), "The issuer did not sign these claims for this holder");
  }

  @Override
  protected Shown prove(Stored stored, List<byte[]> messages, List<Integer> shown, byte[] binding) {
    List<BigInteger> m = scalars(stored, messages);
    List<Integer> kept = keptMessages(shown);
    BigInteger t = CurveScalars.random();
    List<BigInteger> factors = new ArrayList<>(List.of(t));
    List<G1Point> forS1 = new ArrayList<>(List.of(G1Point.GENERATOR));
    List<G1Point> forS2 = new ArrayList<>(List.of(sum(kept.stream().map(key.y()::get))));
    // Adding up each column of Z first leaves one multiplication for it, not one for each pair.
    for (int j : ClaimPositions.hidden(Set.copyOf(kept), m.size())) {
      factors.add(m.get(j));
      forS1.add(key.y().get(j));
      forS2.add(sum(kept.stream().map(k -> z(k, j))));
    }
    G1Point s1 = G1Point.sumOfProducts(forS1, factors);
    G1Point s2 = G1Point.sumOfProducts(forS2, factors);
    // With a wrong Z_kj in the key, s2 would tell the issuer about m_j. A right s2 follows from s1.
    Untrusted.require(
        hidesOnlyOthers(kept, s1, s2),
        "The issuer's key is malformed, and could trace its holders");

    BigInteger r = CurveScalars.random();
    BigInteger u = CurveScalars.random();
    G2Point first = stored.signature().s1().times(r);
    Signed blinded =
        new Signed(first, stored.signature().s2().times(r).plus(first.times(t.add(u))));
    G1Point c = key.y().get(0).times(stored.secret()).plus(G1Point.GENERATOR.times(u));
    Derived derived = new Derived(shown, blinded, s1, s2, c);
    return new Shown(
        derived, SchnorrProof.of(opening(c), List.of(stored.secret(), u), derived.digest(binding)));
  }

  @Override
  protected void verifyProof(Shown proof, List<byte[]> shown, byte[] binding) {
    Derived derived = proof.derived();
    SortedMap<Integer, BigInteger> disclosed =
        ClaimPositions.place(derived.positions(), BbsSuite.messageScalars(shown), claims);
    Untrusted.require(
        proof.opening().holds(opening(derived.c()), derived.digest(binding)),
        "The holder did not prove its secret for these claims and this query");
    G1Point sum =
        G1Point.sumOfProducts(
            disclosed.keySet().stream().map(position -> key.y().get(1 + position)).toList(),
            List.copyOf(disclosed.values()));
    Untrusted.require(
        signs(derived.blinded(), sum.plus(derived.s1()).plus(derived.c()))
            && hidesOnlyOthers(keptMessages(derived.positions()), derived.s1(), derived.s2()),
        "The issuer did not sign these claims");
  }

  /** Tells whether pair(X + sum, S1) = pair(g, S2). */
  private boolean signs(Signed signature, G1Point sum) {
    return new PairingProduct()
        .times(key.x().plus(sum), signature.s1())
        .times(G1Point.GENERATOR.negate(), signature.s2())
        .isOne();
  }

  /** The second equation, which shows that s1 holds no multiple of a kept message's Y_k. */
  private boolean hidesOnlyOthers(List<Integer> kept, G1Point s1, G1Point s2) {
    G2Point sum = kept.stream().map(key.yy()::get).reduce(G2Point.IDENTITY, G2Point::plus);
    return PairingProduct.relates(s1, sum, s2);
  }

  private SchnorrProof.Relation opening(G1Point c) {
    return SchnorrProof.Relation.inG1(List.of(key.y().get(0), G1Point.GENERATOR, c));
  }

  private G1Point z(int i, int j) {
    return rowsOfZ
        .computeIfAbsent(
            Math.max(i, j), row -> key.z().get(row).stream().map(G1Point::decode).toList())
        .get(Math.min(i, j));
  }

  private List<BigInteger> scalars(Stored stored, List<byte[]> messages) {
    NamedClaim.requireFit(messages.size(), claims);
    return Stream.concat(Stream.of(stored.secret()), BbsSuite.messageScalars(messages).stream())
        .toList();
  }

  private static List<Integer> keptMessages(List<Integer> positions) {
    return Stream.concat(Stream.of(0), positions.stream().map(position -> 1 + position)).toList();
  }

  private static G1Point sum(Stream<G1Point> points) {
    return G1Point.sum(points.toList());
  }
}
