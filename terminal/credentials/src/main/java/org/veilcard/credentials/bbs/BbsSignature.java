package org.veilcard.credentials.bbs;

import java.math.BigInteger;
import java.util.List;
import org.veilcard.credentials.bbs.curve.Bls12381;
import org.veilcard.credentials.bbs.curve.G1Point;

/** The draft's signature: A = B / (SK + e). */
public record BbsSignature(G1Point a, BigInteger e) {
  /** The draft's CoreSign. The same key and messages always give the same signature. */
  public static BbsSignature sign(BbsSecretKey key, BbsDomain domain, List<BigInteger> messages) {
    HashInput input =
        new HashInput().scalars(key.scalar()).scalars(messages).scalars(domain.scalar());
    return over(domain.represent(messages), key, BbsSuite.hash(input));
  }

  /**
   * Signs a holder's secret as message 0 without seeing it, and the others as messages 1 and up.
   * The caller has checked {@link SecretCommitment#isValid}.
   */
  public static BbsSignature signBlind(
      BbsSecretKey key, BbsDomain domain, SecretCommitment commitment, List<BigInteger> others) {
    G1Point b = commitment.represent(domain, others);
    // Two signatures with one e on different points can be combined into a third, so e hashes B.
    HashInput input = new HashInput().scalars(key.scalar()).points(b).scalars(domain.scalar());
    return over(b, key, Bls12381.hashToScalar(input.bytes(), BbsSuite.tag("VC_BLIND_H2S_")));
  }

  /** Throws {@code BadInputException} for what the draft's octets_to_signature refuses. */
  public static BbsSignature decode(byte[] encoded) {
    ElementReader in = new ElementReader("A BBS signature", encoded, 1, 1);
    return new BbsSignature(in.point(), in.scalar());
  }

  public byte[] encode() {
    return new HashInput().points(a).scalars(e).bytes();
  }

  /** The draft's CoreVerify. */
  public boolean isValid(BbsDomain domain, List<BigInteger> messages) {
    return messages.size() == domain.messageCount()
        && !a.isIdentity()
        && domain.isMultipleByKey(a, keyMultiple(domain.represent(messages)));
  }

  /** X = B - e·A, which is SK·A if this signs B. */
  G1Point keyMultiple(G1Point b) {
    return b.minus(a.times(e));
  }

  private static BbsSignature over(G1Point b, BbsSecretKey key, BigInteger e) {
    return new BbsSignature(b.times(Bls12381.invert(key.scalar().add(e))), e);
  }
}
