package org.veilcard.credentials.bbs;

import java.math.BigInteger;
import java.util.List;
import java.util.random.RandomGenerator;
import org.veilcard.credentials.bbs.curve.Bls12381;
import org.veilcard.credentials.bbs.curve.G1Point;

/**
 * The proof of a pass: possession of a signature whose messages are all disclosed (Tessaro and Zhu,
 * "Revisiting BBS Signatures", 2023, section 5.2). It takes a card four multiplications.
 *
 * <pre>
 * Abar = k·A    Bbar = k·(B - e·A)    T = a·B + b·Abar    s = a + c·k    t = b - c·e
 * </pre>
 */
public record TwoPointProof(
    G1Point aBar, G1Point bBar, BigInteger s, BigInteger t, BigInteger challenge) {
  /** Proves on a host, as a card does. */
  public static TwoPointProof generate(
      BbsDomain domain,
      BbsSignature signature,
      List<BigInteger> messages,
      byte[] request,
      RandomGenerator random) {
    G1Point signed = domain.represent(messages);
    BigInteger k = Bls12381.randomScalar(random);
    BigInteger a = Bls12381.randomScalar(random);
    BigInteger b = Bls12381.randomScalar(random);
    G1Point aBar = signature.a().times(k);
    G1Point bBar = signature.keyMultiple(signed).times(k);
    G1Point masked = signed.times(a).plus(aBar.times(b));
    BigInteger c = challenge(domain, messages, List.of(aBar, bBar, masked), request);
    return new TwoPointProof(
        aBar, bBar, BbsProof.respond(a, c, k), BbsProof.respond(b, c, signature.e().negate()), c);
  }

  /** Throws {@code BadInputException} unless the bytes are two points of G1 and three scalars. */
  public static TwoPointProof decode(byte[] encoded) {
    ElementReader in = new ElementReader("The proof of a pass", encoded, 2, 3);
    return new TwoPointProof(in.point(), in.point(), in.scalar(), in.scalar(), in.scalar());
  }

  public byte[] encode() {
    return new HashInput().points(aBar, bBar).scalars(s, t, challenge).bytes();
  }

  public boolean isValid(BbsDomain domain, List<BigInteger> messages, byte[] request) {
    if (aBar.isIdentity() || messages.size() != domain.messageCount()) {
      return false;
    }
    G1Point masked =
        G1Point.sumOfProducts(
            List.of(domain.represent(messages), aBar, bBar), List.of(s, t, challenge.negate()));
    return challenge.equals(challenge(domain, messages, List.of(aBar, bBar, masked), request))
        && domain.isMultipleByKey(aBar, bBar);
  }

  /** Three hashes, so that a card does one at issuance, one in preparing, and one at the tap. */
  private static BigInteger challenge(
      BbsDomain domain, List<BigInteger> messages, List<G1Point> points, byte[] request) {
    byte[] statement = HashInput.tagged('P', domain).scalars(messages).sha256();
    byte[] commitment = new HashInput().raw(statement).points(points).sha256();
    return new HashInput().raw(commitment).raw(request).shortChallenge();
  }
}
