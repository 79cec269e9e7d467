package org.veilcard.credentials.internal.compound;

import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Offer;
import org.veilcard.credentials.internal.Bytes;
import org.veilcard.credentials.internal.Internals;
import org.veilcard.credentials.internal.idemix.IdemixSigningKey;
import org.veilcard.credentials.internal.idemix.Parameters;
import org.veilcard.credentials.internal.idemix.PublicKey;

/**
 * A credential in the hands of a {@link HostProver}.
 *
 * @param m the master secret, and then the attributes
 */
record Held(Issuer issuer, BigInteger a, BigInteger e, BigInteger v, List<BigInteger> m) {
  private static final SecureRandom RANDOM = new SecureRandom();

  /** One of its attributes. */
  record Slot(Held credential, int index) {
    BigInteger value() {
      return Parameters.exponent(credential.m.get(index));
    }

    byte[] name() {
      return Bytes.join(credential.typeId(), new byte[] {(byte) index});
    }
  }

  static Held issued(Offer offer, BigInteger secret) {
    List<BigInteger> m = new ArrayList<>(List.of(secret));
    Internals.settle(offer).values().forEach(value -> m.add(Bytes.number(value)));
    return signed(offer.issuer(), m);
  }

  /** Signs any numbers at all, as only an issuer can. */
  static Held signed(Issuer issuer, List<BigInteger> m) {
    PublicKey key = PublicKey.of(issuer.publicHalf());
    BigInteger e = key.parameters().eFloor().add(new BigInteger(100, RANDOM)).nextProbablePrime();
    BigInteger v = new BigInteger(key.parameters().vBits(), RANDOM);
    BigInteger q = key.z().multiply(key.s().modPow(v.negate(), key.n()));
    for (int i = 0; i < m.size(); i++) {
      q = q.multiply(key.r().get(i).modPow(Parameters.exponent(m.get(i)).negate(), key.n()));
    }
    return new Held(issuer, signer(issuer).root(q.mod(key.n()), e), e, v, m);
  }

  static IdemixSigningKey signer(Issuer issuer) {
    return (IdemixSigningKey) Internals.signingKey(issuer);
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
    return Internals.history(issuer.publicHalf()).latest();
  }

  /** The witness that the issuer would give this credential now. */
  BigInteger witness() {
    return signer(issuer).root(latestNu(), handle());
  }
}
