package org.veilcard.credentials.uprove;

import java.math.BigInteger;

/**
 * What is unique to a U-Prove token: its public key h and the issuer's blinded signature (z', c',
 * r'). The token and prover information are the same for a whole credential type.
 */
public record Token(Element h, Element z, BigInteger c, BigInteger r) {
  /** UID_T. */
  byte[] identifier() {
    return new Hash().element(h).element(z).number(c).number(r).digest();
  }

  /** Checks h != 1 and c' = H(h, PI, z', g^r' g_0^-c', h^r' z'^-c') (section 2.3.6). */
  boolean isSignedUnder(IssuerParameters parameters, byte[] proverInformation) {
    PrimeOrderGroup group = parameters.group();
    if (h.isIdentity() || !group.isScalar(r)) {
      return false;
    }
    Element a = group.generator().pow(r).times(parameters.generator(0).pow(c.negate()));
    Element b = h.pow(r).times(z.pow(c.negate()));
    Hash hash = new Hash().element(h).octets(proverInformation).element(z).element(a).element(b);
    return hash.scalar(group).equals(c);
  }
}
