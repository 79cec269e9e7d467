package org.veilcard.credentials.uprove;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;

/** The prover's side of one issuance, which in the product only a card performs. */
final class Blinding {
  TokenSigner.Offer offer;
  Element a;
  Element b;
  BigInteger blindedChallenge;
  BigInteger response;

  private final IssuerParameters parameters;
  private final PrimeOrderGroup group;
  private final Element h;
  private final byte[] proverInformation;
  private final Secrets secrets;
  private BigInteger c;

  /** The prover's random numbers. */
  record Secrets(BigInteger alpha, BigInteger beta1, BigInteger beta2) {}

  Blinding(IssuerParameters parameters, Element gamma, byte[] proverInformation, Secrets secrets) {
    this.parameters = parameters;
    this.group = parameters.group();
    this.h = gamma.pow(secrets.alpha());
    this.proverInformation = proverInformation;
    this.secrets = secrets;
  }

  Token obtain(TokenSigner signer) {
    Element z = signer.z().pow(secrets.alpha());
    try {
      response = signer.sign(given -> blind(given, z));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new Token(h, z, c, response.add(secrets.beta2()).mod(group.order()));
  }

  BigInteger privateKey() {
    return secrets.alpha().modInverse(group.order());
  }

  private BigInteger blind(TokenSigner.Offer given, Element z) {
    BigInteger beta1 = secrets.beta1();
    BigInteger beta2 = secrets.beta2();
    offer = given;
    a = parameters.generator(0).pow(beta1).times(group.generator().pow(beta2)).times(offer.a());
    b = z.pow(beta1).times(h.pow(beta2)).times(offer.b().pow(secrets.alpha()));
    c =
        new Hash()
            .element(h)
            .octets(proverInformation)
            .element(z)
            .element(a)
            .element(b)
            .scalar(group);
    blindedChallenge = c.add(beta1).mod(group.order());
    return blindedChallenge;
  }
}
