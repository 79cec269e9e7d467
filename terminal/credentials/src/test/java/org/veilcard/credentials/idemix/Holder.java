package org.veilcard.credentials.idemix;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.veilcard.credentials.AttributeValues;
import org.veilcard.credentials.Challenge;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.spi.Octets;

/** A reference prover in plain BigInteger arithmetic, with knobs for cheating. */
public final class Holder {
  private final SecureRandom random = new SecureRandom();
  private final PublicKey key;
  private final IdemixParameters parameters;
  private final BigInteger vPrime;
  private final List<BigInteger> m = new ArrayList<>();
  private IssuerSignature signature;

  /**
   * Extra bits for the masks named e, v, m, v' or s: the equations still hold, the bounds do not.
   */
  final Map<String, Integer> longerMasks = new HashMap<>();

  Holder(Issuer issuer, List<byte[]> values) {
    key = keyOf(issuer).verifyingKey().numbers();
    parameters = key.parameters();
    vPrime = new BigInteger(parameters.vPrimeBits(), random);
    m.add(new BigInteger(255, random));
    values.forEach(value -> m.add(Octets.number(value)));
  }

  /** Runs an issuance, and checks the issuer's reply as a card does. */
  public static Holder issuedBy(Issuer issuer, Map<String, ?> values) {
    return issuedRaw(issuer, AttributeValues.encode(issuer.scheme(), issuer.type(), values));
  }

  static Holder issuedRaw(Issuer issuer, List<byte[]> values) {
    Holder holder = new Holder(issuer, values);
    CredentialSigner issuance = keyOf(issuer).begin(values);
    Commitment commitment = holder.commit(issuance);
    holder.signature = issuance.sign(commitment);
    checkSignature(
        holder.key,
        Octets.number(issuance.context()),
        commitment,
        holder.m.subList(1, holder.m.size()),
        holder.signature);
    return holder;
  }

  static IdemixSigningKey keyOf(Issuer issuer) {
    return (IdemixSigningKey) issuer.signingKey();
  }

  static void checkSignature(
      PublicKey key,
      BigInteger context,
      Commitment commitment,
      List<BigInteger> attributes,
      IssuerSignature signature) {
    BigInteger n = key.n();
    BigInteger q = signature.a().modPow(signature.e(), n);
    BigInteger z = q.multiply(commitment.u()).multiply(key.s().modPow(signature.v(), n));
    for (int i = 0; i < attributes.size(); i++) {
      z = z.multiply(key.r().get(i + 1).modPow(IdemixParameters.exponent(attributes.get(i)), n));
    }
    BigInteger aTilde =
        signature.a().modPow(signature.c(), n).multiply(q.modPow(signature.se(), n)).mod(n);
    assertThat(key.parameters().isValidExponent(signature.e())).isTrue();
    assertThat(signature.v().bitLength()).isEqualTo(key.parameters().vBits());
    assertThat(z.mod(n)).isEqualTo(key.z());
    assertThat(key.parameters().challenge(context, q, signature.a(), commitment.n2(), aTilde))
        .isEqualTo(signature.c());
  }

  Commitment commit(CredentialSigner issuance) {
    BigInteger vTilde = mask("v'", parameters.vPrimeBits());
    BigInteger sTilde = mask("s", IdemixParameters.ATTRIBUTE_BITS);
    BigInteger u = times(power(key.s(), vPrime), power(key.r().get(0), m.get(0)));
    BigInteger uTilde = times(power(key.s(), vTilde), power(key.r().get(0), sTilde));
    BigInteger c =
        parameters.challenge(
            Octets.number(issuance.context()), u, uTilde, Octets.number(issuance.nonce()));
    return new Commitment(
        u,
        c,
        new BigInteger(128, random),
        sTilde.add(c.multiply(m.get(0))),
        vTilde.add(c.multiply(vPrime)));
  }

  /** Answers a challenge honestly. */
  public Proof answer(Challenge challenge) {
    return wrap(challenge, prove(challenge, challenge.request().clauses().only().disclosed()));
  }

  static Proof wrap(Challenge challenge, DisclosureProof proof) {
    return Proof.of(challenge.request(), challenge.nonce(), proof.toJson());
  }

  DisclosureProof prove(Challenge challenge, Set<Integer> disclose) {
    BigInteger rA = new BigInteger(parameters.vPrimeBits(), random);
    BigInteger aPrime = times(signature.a(), power(key.s(), rA));
    BigInteger eTilde = mask("e", IdemixParameters.E_INTERVAL_BITS);
    BigInteger vTilde = mask("v", parameters.vBits());
    BigInteger zTilde = times(power(aPrime, eTilde), power(key.s(), vTilde));
    SortedMap<Integer, BigInteger> hidden = new TreeMap<>();
    SortedMap<Integer, BigInteger> disclosed = new TreeMap<>();
    for (int i = 0; i < m.size(); i++) {
      if (disclose.contains(i)) {
        disclosed.put(i, m.get(i));
      } else {
        hidden.put(i, mask("m", IdemixParameters.ATTRIBUTE_BITS));
        zTilde = times(zTilde, power(key.r().get(i), hidden.get(i)));
      }
    }
    BigInteger c =
        parameters.challenge(
            Octets.number(challenge.request().context()),
            aPrime,
            zTilde,
            Octets.number(challenge.nonce()));
    hidden.replaceAll((i, mask) -> mask.add(c.multiply(IdemixParameters.exponent(m.get(i)))));
    BigInteger eStar = signature.e().subtract(parameters.eFloor());
    BigInteger vStar = vPrime.add(signature.v()).subtract(signature.e().multiply(rA));
    return new DisclosureProof(
        aPrime, c, eTilde.add(c.multiply(eStar)), vTilde.add(c.multiply(vStar)), hidden, disclosed);
  }

  private BigInteger mask(String name, int secretBits) {
    int bits = parameters.maskBits(secretBits) + longerMasks.getOrDefault(name, 0);
    return new BigInteger(bits, random).setBit(bits - 1);
  }

  private BigInteger power(BigInteger base, BigInteger exponent) {
    return base.modPow(exponent, key.n());
  }

  private BigInteger times(BigInteger a, BigInteger b) {
    return a.multiply(b).mod(key.n());
  }
}
