package org.veilcard.mechanisms.pairing;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.veilcard.credentials.bbs.curve.G1Point;
import org.veilcard.credentials.bbs.curve.G2Point;
import org.veilcard.mechanisms.spi.FieldHash;

/** A proof that its maker knows scalars s_i with P = Σ s_i·B_i. It is bound to a context. */
record SchnorrProof(BigInteger challenge, List<BigInteger> responses) {
  /**
   * The points B_i, and then P.
   *
   * @param sum returns the encoded sum of each point times its scalar
   */
  record Relation(int secrets, Function<List<BigInteger>, byte[]> sum, List<byte[]> encoded) {
    static Relation inG1(List<G1Point> points) {
      return new Relation(
          points.size() - 1,
          scalars -> G1Point.sumOfProducts(points.subList(0, scalars.size()), scalars).encode(),
          points.stream().map(G1Point::encode).toList());
    }

    static Relation inG2(List<G2Point> points) {
      return new Relation(
          points.size() - 1,
          scalars -> G2Point.sumOfProducts(points.subList(0, scalars.size()), scalars).encode(),
          points.stream().map(G2Point::encode).toList());
    }

    private BigInteger challenge(List<BigInteger> scalars, byte[] context) {
      return CurveScalars.challenge(
          new FieldHash("schnorr").list(encoded).bytes(sum.apply(scalars)).bytes(context));
    }
  }

  static SchnorrProof of(Relation relation, List<BigInteger> secrets, byte[] context) {
    List<BigInteger> masks = CurveScalars.random(secrets.size());
    BigInteger c = relation.challenge(masks, context);
    return new SchnorrProof(c, CurveScalars.responses(masks, c, secrets));
  }

  /** Recomputes the commitment as Σ z_i·B_i - c·P, and from it the challenge. */
  boolean holds(Relation relation, byte[] context) {
    List<BigInteger> scalars = new ArrayList<>(responses);
    scalars.add(challenge.negate());
    return responses.size() == relation.secrets()
        && challenge.equals(relation.challenge(scalars, context));
  }
}
