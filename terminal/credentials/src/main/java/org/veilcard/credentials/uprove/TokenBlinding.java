package org.veilcard.credentials.uprove;

import java.math.BigInteger;
import org.bouncycastle.util.BigIntegers;

/** The prover's side of the issuance of one token (U-Prove 1.1, section 2.5), on a host. */
public final class TokenBlinding {
  /** The prover's random numbers, each from 1 to q - 1. */
  record Secrets(BigInteger alpha, BigInteger beta1, BigInteger beta2) {}

  /** h = gamma^alpha and z' = z^alpha, which go into the token. */
  private final Element h;

  private final Element z;
  private final PrimeOrderGroup group;
  private final Secrets secrets;

  /** a' = g_0^beta1 g^beta2 a, and b' = z'^beta1 h^beta2 b^alpha. */
  final Element a;

  final Element b;

  /** c' = H(h, PI, z', a', b'). */
  private final BigInteger c;

  TokenBlinding(
      IssuerParameters parameters,
      Element gamma,
      byte[] proverInformation,
      Element issuersZ,
      TokenSigner.Offer offer,
      Secrets secrets) {
    this.group = parameters.group();
    this.secrets = secrets;
    h = gamma.powSecret(secrets.alpha);
    z = issuersZ.powSecret(secrets.alpha);
    a = blinded(parameters.generator(0), group.generator()).times(offer.a());
    b = blinded(z, h).times(offer.b().powSecret(secrets.alpha));
    c =
        new Hash()
            .element(h)
            .octets(proverInformation)
            .element(z)
            .element(a)
            .element(b)
            .scalar(group);
  }

  /** What the issuer gets: c' + beta1, which tells it nothing of c'. */
  public BigInteger blindedChallenge() {
    return c.add(secrets.beta1).mod(group.order());
  }

  /** Returns the token for the issuer's response r. It is still to be checked. */
  public Token unblind(BigInteger r) {
    return new Token(h, z, c, r.add(secrets.beta2).mod(group.order()));
  }

  /** The token's private key, 1 / alpha. */
  public BigInteger privateKey() {
    return BigIntegers.modOddInverse(group.order(), secrets.alpha);
  }

  private Element blinded(Element byBeta1, Element byBeta2) {
    return byBeta1.powSecret(secrets.beta1).times(byBeta2.powSecret(secrets.beta2));
  }
}
