package org.veilcard.credentials.bbs;

import java.math.BigInteger;
import java.util.random.RandomGenerator;
import org.veilcard.credentials.bbs.curve.Bls12381;
import org.veilcard.credentials.bbs.curve.G1Point;

/**
 * The issuer's proof that a signature is under its published key: X = SK·A for the SK in W1 = SK·G
 * (Chaum and Pedersen). A card cannot pair, so this is how it checks a signature. An issuer that
 * could sign one rider's credential under another key would know that rider at every gate.
 */
public record SameKeyProof(BigInteger challenge, BigInteger response) {
  /** With U = w·G and V = w·A, the response is w - c·SK. */
  public static SameKeyProof of(
      BbsSecretKey key, BbsDomain domain, BbsSignature signature, RandomGenerator random) {
    G1Point a = signature.a();
    BigInteger w = Bls12381.randomScalar(random);
    BigInteger c =
        HashInput.tagged('K', domain)
            .points(a, a.times(key.scalar()), G1Point.GENERATOR.times(w), a.times(w))
            .shortChallenge();
    return new SameKeyProof(c, BbsProof.respond(w, c, key.scalar().negate()));
  }

  /** Throws {@code BadInputException} unless the bytes are two scalars. */
  public static SameKeyProof decode(byte[] encoded) {
    ElementReader in = new ElementReader("A proof of the issuer's key", encoded, 0, 2);
    return new SameKeyProof(in.scalar(), in.scalar());
  }

  public byte[] encode() {
    return new HashInput().scalars(challenge, response).bytes();
  }
}
