package org.veilcard.credentials.idemix;

import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Offer;
import org.veilcard.credentials.spi.Octets;

/**
 * A credential in the hands of a {@link CompoundHostProver}.
 *
 * @param m the master secret, and then the attributes
 */
record Held(Issuer issuer, BigInteger a, BigInteger e, BigInteger v, List<BigInteger> m) {
  private static final SecureRandom RANDOM = new SecureRandom();

  /** One of its attributes. */
  record Slot(Held credential, int index) {
    BigInteger value() {
      return IdemixParameters.exponent(credential.m.get(index));
    }

    byte[] name() {
      return Octets.join(credential.typeId(), new byte[] {(byte) index});
    }
  }

  static Held issued(Offer offer, BigInteger secret) {
    List<BigInteger> m = new ArrayList<>(List.of(secret));
    offer.begin().terms().values().forEach(value -> m.add(Octets.number(value)));
    return signed(offer.issuer(), m);
  }

  /** Signs any numbers at all, as only an issuer can. */
  static Held signed(Issuer issuer, List<BigInteger> m) {
    PublicKey key = PublicKey.of(issuer.publicHalf());
    BigInteger e = key.parameters().eFloor().add(new BigInteger(100, RANDOM)).nextProbablePrime();
    BigInteger v = new BigInteger(key.parameters().vBits(), RANDOM);
    BigInteger q = key.z().multiply(key.s().modPow(v.negate(), key.n()));
    for (int i = 0; i < m.size(); i++) {
      q = q.multiply(key.r().get(i).modPow(IdemixParameters.exponent(m.get(i)).negate(), key.n()));
    }
    return new Held(issuer, signer(issuer).root(q.mod(key.n()), e), e, v, m);
  }

  static IdemixSigningKey signer(Issuer issuer) {
    return (IdemixSigningKey) issuer.signingKey();
  }

  PublicKey key() {
    return PublicKey.of(issuer.publicHalf());
  }

  byte[] typeId() {
    return HexFormat.of().parseHex(issuer.publicHalf().typeId());
  }

  Slot slot(String attribute) {
    return new Slot(
        this, issuer.type().attributes().indexOf(issuer.type().attribute(attribute)) + 1);
  }

  BigInteger handle() {
    return slot("handle").value();
  }

  BigInteger latestNu() {
    return History.of(issuer.publicHalf()).latest();
  }

  /** The witness that the issuer would give this credential now. */
  BigInteger witness() {
    return signer(issuer).root(latestNu(), handle());
  }
}
