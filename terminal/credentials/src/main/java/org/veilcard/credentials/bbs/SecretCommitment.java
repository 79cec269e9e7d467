package org.veilcard.credentials.bbs;

import java.math.BigInteger;
import java.util.List;
import java.util.random.RandomGenerator;
import org.veilcard.credentials.bbs.curve.Bls12381;
import org.veilcard.credentials.bbs.curve.G1Point;

/**
 * A holder's secret s as the point s·H_0, with a Schnorr proof that the holder knows s. The issuer
 * adds the point to B, so s is message 0 of an ordinary signature. Without the proof, a holder
 * could slip multiples of the other generators into the point, and so change its attributes.
 */
public record SecretCommitment(G1Point point, BigInteger challenge, BigInteger response) {
  /** Commits on a host, as a card does. The secret must be random, and serve one signature. */
  public static SecretCommitment of(
      BbsDomain domain, BigInteger secret, byte[] issuerNonce, RandomGenerator random) {
    G1Point generator = domain.generators().get(0);
    G1Point point = generator.times(secret);
    BigInteger mask = Bls12381.randomScalar(random);
    BigInteger c = challenge(domain, point, generator.times(mask), issuerNonce);
    return new SecretCommitment(point, c, BbsProof.respond(mask, c, secret.negate()));
  }

  /** Throws {@code BadInputException} unless the bytes are a point of G1 and two scalars. */
  public static SecretCommitment decode(byte[] encoded) {
    ElementReader in = new ElementReader("A commitment", encoded, 1, 2);
    return new SecretCommitment(in.point(), in.scalar(), in.scalar());
  }

  public byte[] encode() {
    return new HashInput().points(point).scalars(challenge, response).bytes();
  }

  public boolean isValid(BbsDomain domain, byte[] issuerNonce) {
    G1Point masked = domain.generators().get(0).times(response).plus(point.times(challenge));
    return challenge.equals(challenge(domain, point, masked, issuerNonce));
  }

  /** Returns B for this secret and the messages from index 1 on. */
  G1Point represent(BbsDomain domain, List<BigInteger> others) {
    domain.requireCount(1 + others.size());
    List<G1Point> generators = domain.generators().subList(1, domain.messageCount());
    return domain.base().plus(point).plus(G1Point.sumOfProducts(generators, others));
  }

  private static BigInteger challenge(
      BbsDomain domain, G1Point point, G1Point masked, byte[] nonce) {
    return HashInput.tagged('S', domain).points(point, masked).raw(nonce).shortChallenge();
  }
}
