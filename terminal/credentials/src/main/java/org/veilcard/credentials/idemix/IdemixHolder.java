package org.veilcard.credentials.idemix;

import static org.veilcard.credentials.idemix.IdemixParameters.ATTRIBUTE_BITS;
import static org.veilcard.credentials.idemix.IdemixParameters.E_INTERVAL_BITS;

import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.veilcard.credentials.RefusedException;

/**
 * The card's part in an issuance and a plain showing, on a host. Attributes are m_1 and up, and
 * index 0 is the holder's secret. BigInteger's time depends on its operands, so this is for a host
 * whose timing no adversary can watch closely.
 */
public final class IdemixHolder {
  private static final int NONCE_BITS = 128;
  private static final SecureRandom RANDOM = new SecureRandom();

  /** A commitment U = S^v' R_0^secret for the issuer, with the two numbers that stay behind. */
  public record Pending(Commitment commitment, BigInteger secret, BigInteger vPrime) {}

  /** A signature with Z = A^e S^v R_0^secret prod R_i^m_i. */
  public record Signed(BigInteger secret, BigInteger a, BigInteger e, BigInteger v) {}

  /** Draws a mask of so many bits, for the secret with this name: e, v, m, v' or s. */
  interface MaskSource {
    BigInteger draw(String name, int bits);
  }

  private final PublicKey key;
  private final IdemixParameters parameters;
  private final MaskSource masks;

  public IdemixHolder(PublicKey key) {
    this(key, (name, bits) -> new BigInteger(bits, RANDOM));
  }

  IdemixHolder(PublicKey key, MaskSource masks) {
    this.key = key;
    this.parameters = key.parameters();
    this.masks = masks;
  }

  /** Draws a secret, and proves to know it under the issuer's nonce. */
  public Pending commit(BigInteger context, BigInteger nonce) {
    BigInteger secret = new BigInteger(ATTRIBUTE_BITS - 1, RANDOM);
    BigInteger vPrime = new BigInteger(parameters.vPrimeBits(), RANDOM);
    BigInteger vTilde = mask("v'", parameters.vPrimeBits());
    BigInteger sTilde = mask("s", ATTRIBUTE_BITS);
    BigInteger u = hide(secret, vPrime);
    BigInteger c = parameters.challenge(context, u, hide(sTilde, vTilde), nonce);
    Commitment commitment =
        new Commitment(
            u,
            c,
            new BigInteger(NONCE_BITS, RANDOM),
            sTilde.add(c.multiply(secret)),
            vTilde.add(c.multiply(vPrime)));
    return new Pending(commitment, secret, vPrime);
  }

  /** Completes an issuance, or refuses the issuer's reply. */
  public Signed accept(
      Pending pending, BigInteger context, List<BigInteger> attributes, IssuerSignature reply) {
    checkReply(pending.commitment, context, attributes, reply);
    return new Signed(pending.secret, reply.a(), reply.e(), pending.vPrime.add(reply.v()));
  }

  /** Refuses a stored signature unless it is the issuer's on these attributes. */
  public void check(Signed signed, List<BigInteger> attributes) {
    requireRanges(signed);
    requireSignature(signed.a, signed.e, hide(signed.secret, signed.v), attributes);
  }

  /** Shows the attributes at the indices in {@code disclose}, and proves to know the others. */
  public DisclosureProof prove(
      Signed signed,
      List<BigInteger> attributes,
      Set<Integer> disclose,
      BigInteger context,
      BigInteger nonce) {
    requireRanges(signed);
    List<BigInteger> m = Stream.concat(Stream.of(signed.secret), attributes.stream()).toList();
    BigInteger rA = new BigInteger(parameters.vPrimeBits(), RANDOM);
    BigInteger aPrime = product().times(signed.a).times(key.s(), rA).value();

    // Z~ = A'^e~ S^v~ prod_hidden R_i^m_i~
    BigInteger eTilde = mask("e", E_INTERVAL_BITS);
    BigInteger vTilde = mask("v", parameters.vBits());
    ModularProduct zTilde = product().times(aPrime, eTilde).times(key.s(), vTilde);
    SortedMap<Integer, BigInteger> hidden = new TreeMap<>();
    SortedMap<Integer, BigInteger> disclosed = new TreeMap<>();
    for (int i = 0; i < m.size(); i++) {
      if (disclose.contains(i)) {
        disclosed.put(i, m.get(i));
      } else {
        BigInteger mTilde = mask("m", ATTRIBUTE_BITS);
        hidden.put(i, mTilde);
        zTilde = zTilde.times(key.r().get(i), mTilde);
      }
    }

    BigInteger c = parameters.challenge(context, aPrime, zTilde.value(), nonce);
    hidden.replaceAll((i, mask) -> mask.add(c.multiply(IdemixParameters.exponent(m.get(i)))));
    BigInteger eStar = signed.e.subtract(parameters.eFloor());
    BigInteger vStar = signed.v.subtract(signed.e.multiply(rA));
    return new DisclosureProof(
        aPrime, c, eTilde.add(c.multiply(eStar)), vTilde.add(c.multiply(vStar)), hidden, disclosed);
  }

  /** Checks the signature on U, and the issuer's proof that A is a power of Q = A^e. */
  void checkReply(
      Commitment commitment,
      BigInteger context,
      List<BigInteger> attributes,
      IssuerSignature reply) {
    Checks.requireUnit("A", reply.a(), key.n());
    Checks.requireBits("e", reply.e(), parameters.eBits());
    Checks.requireBits("v''", reply.v(), parameters.vBits());
    Checks.requireBits("c'", reply.c(), parameters.hashBits());
    Checks.requireBits("s_e", reply.se(), parameters.modulusBits());
    BigInteger blinded = product().times(commitment.u()).times(key.s(), reply.v()).value();
    BigInteger q = requireSignature(reply.a(), reply.e(), blinded, attributes);
    BigInteger aTilde = product().times(reply.a(), reply.c()).times(q, reply.se()).value();
    if (reply.v().bitLength() != parameters.vBits()
        || !reply
            .c()
            .equals(parameters.challenge(context, q, reply.a(), commitment.n2(), aTilde))) {
      throw new RefusedException("The issuer's proof of its signature is wrong");
    }
  }

  /** Checks Z = A^e blinded prod R_i^m_i, with e a prime in its interval, and returns A^e. */
  private BigInteger requireSignature(
      BigInteger a, BigInteger e, BigInteger blinded, List<BigInteger> attributes) {
    BigInteger q = a.modPow(e, key.n());
    ModularProduct z = product().times(q).times(blinded);
    for (int i = 0; i < attributes.size(); i++) {
      z = z.times(key.r().get(i + 1), IdemixParameters.exponent(attributes.get(i)));
    }
    if (!z.value().equals(key.z()) || !parameters.isValidExponent(e)) {
      throw new RefusedException("The issuer did not sign these attributes for this holder");
    }
    return q;
  }

  /** A number that is longer than its mask allows would show through the response. */
  private void requireRanges(Signed signed) {
    Checks.requireUnit("A", signed.a, key.n());
    Checks.requireBits("The holder's secret", signed.secret, ATTRIBUTE_BITS);
    Checks.requireBits("e", signed.e.subtract(parameters.eFloor()), E_INTERVAL_BITS);
    Checks.requireBits("v", signed.v, parameters.vBits() + 1);
  }

  /** Returns S^v R_0^secret. */
  private BigInteger hide(BigInteger secret, BigInteger v) {
    return product().times(key.s(), v).times(key.r().get(0), secret).value();
  }

  private BigInteger mask(String name, int secretBits) {
    return masks.draw(name, parameters.maskBits(secretBits));
  }

  private ModularProduct product() {
    return ModularProduct.modulo(key.n());
  }
}
