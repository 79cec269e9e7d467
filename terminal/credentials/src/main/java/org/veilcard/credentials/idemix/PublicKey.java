package org.veilcard.credentials.idemix;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.idemix.FixedBases.Power;

/** The numbers n, Z, S and R_i, with the checks that they allow. */
public final class PublicKey {
  private final IdemixParameters parameters;
  private final BigInteger n;
  private final BigInteger z;
  private final BigInteger s;
  private final List<BigInteger> r;
  private final BigInteger zInverse;
  private final FixedBases bases;

  public PublicKey(
      IdemixParameters parameters, BigInteger n, BigInteger z, BigInteger s, List<BigInteger> r) {
    this.parameters = parameters;
    this.n = n;
    this.z = z;
    this.s = s;
    this.r = List.copyOf(r);
    if (n.bitLength() != parameters.modulusBits() || !n.gcd(BigInteger.valueOf(6)).equals(ONE)) {
      throw new BadInputException("n is not a modulus of " + parameters.modulusBits() + " bits");
    }
    List<BigInteger> all = Stream.concat(Stream.of(z, s), r.stream()).toList();
    if (all.stream().anyMatch(base -> base.equals(ONE) || !Checks.isUnit(base, n))
        || Set.copyOf(all).size() != all.size()) {
      throw new BadInputException("Z, S and the bases must be different units modulo n, and not 1");
    }
    this.zInverse = z.modInverse(n);
    this.bases = new FixedBases(n);
  }

  /** Returns the numbers of an Idemix issuer. */
  public static PublicKey of(PublicIssuer issuer) {
    return ((IdemixVerifyingKey) issuer.verifyingKey()).numbers();
  }

  public IdemixParameters parameters() {
    return parameters;
  }

  public BigInteger n() {
    return n;
  }

  public BigInteger z() {
    return z;
  }

  public BigInteger s() {
    return s;
  }

  public List<BigInteger> r() {
    return r;
  }

  /** Refuses all but a valid showing of a credential with {@code count} attributes. */
  public void verify(DisclosureProof proof, int count, BigInteger context, BigInteger nonce) {
    BigInteger zTilde = zTilde(proof, count);
    if (!proof.c().equals(parameters.challenge(context, proof.aPrime(), zTilde, nonce))) {
      throw new RefusedException("The proof does not verify under the issuer's key");
    }
  }

  /** Checks a showing's shape and ranges, and returns the commitment that its responses imply. */
  public BigInteger zTilde(DisclosureProof proof, int count) {
    checkIndices(proof, count);
    Checks.requireUnit("A'", proof.aPrime(), n);
    Checks.requireBits("c", proof.c(), parameters.hashBits());
    requireResponse("e", proof.eHat(), IdemixParameters.E_INTERVAL_BITS);
    requireResponse("v", proof.vHat(), parameters.vBits());
    proof.hidden().values().forEach(m -> requireResponse("m", m, IdemixParameters.ATTRIBUTE_BITS));

    // Z~ = (A'^(2^(l_e-1)) prod_D R_i^m_i / Z)^c A'^e^ S^v^ prod_hidden R_i^m_i^
    BigInteger c = proof.c();
    List<Power> powers =
        new ArrayList<>(List.of(new Power(zInverse, c), new Power(s, proof.vHat())));
    proof.hidden().forEach((i, mHat) -> powers.add(new Power(r.get(i), mHat)));
    proof
        .disclosed()
        .forEach(
            (i, m) -> powers.add(new Power(r.get(i), c.multiply(IdemixParameters.exponent(m)))));
    BigInteger aPart = proof.aPrime().modPow(c.multiply(parameters.eFloor()).add(proof.eHat()), n);
    return aPart.multiply(bases.product(powers)).mod(n);
  }

  /** Refuses a commitment unless its sender has proved to know v' and s. */
  void verify(Commitment commitment, BigInteger context, BigInteger nonce) {
    BigInteger uTilde = uTilde(commitment, Map.of());
    if (!commitment.c().equals(parameters.challenge(context, commitment.u(), uTilde, nonce))) {
      throw new RefusedException("The card's commitment does not verify");
    }
  }

  /** As {@link #zTilde}, for a U that also holds attributes whose checked responses are given. */
  public BigInteger uTilde(Commitment commitment, Map<Integer, BigInteger> carried) {
    Checks.requireUnit("U", commitment.u(), n);
    Checks.requireBits("c", commitment.c(), parameters.hashBits());
    Checks.requireBits("n2", commitment.n2(), parameters.hashBits());
    requireResponse("v'", commitment.vPrimeHat(), parameters.vPrimeBits());
    // Idemix specifies a mask for s that is one bit longer in an issuance than in a showing.
    requireResponse("s", commitment.sHat(), IdemixParameters.ATTRIBUTE_BITS + 1);

    // U~ = U^-c S^v'^ R_0^s^ prod_carried R_j^m_j^
    List<Power> powers = new ArrayList<>();
    powers.add(new Power(s, commitment.vPrimeHat()));
    powers.add(new Power(r.get(0), commitment.sHat()));
    carried.forEach((j, mHat) -> powers.add(new Power(r.get(j), mHat)));
    return commitment.u().modPow(commitment.c().negate(), n).multiply(bases.product(powers)).mod(n);
  }

  /** Returns Q = Z / (U S^v'' prod R_i^m_i), of which the signature is a root. */
  BigInteger quotient(BigInteger u, BigInteger v, List<BigInteger> attributes) {
    List<Power> powers = new ArrayList<>(List.of(new Power(s, v)));
    for (int i = 1; i <= attributes.size(); i++) {
      powers.add(new Power(r.get(i), IdemixParameters.exponent(attributes.get(i - 1))));
    }
    return bases.product(powers).multiply(u).modInverse(n).multiply(z).mod(n);
  }

  /** Returns S to a public power. */
  BigInteger powerOfS(BigInteger exponent) {
    return bases.product(List.of(new Power(s, exponent)));
  }

  private static void checkIndices(DisclosureProof proof, int count) {
    List<Integer> indices =
        Stream.concat(proof.hidden().keySet().stream(), proof.disclosed().keySet().stream())
            .sorted()
            .toList();
    if (!indices.equals(IntStream.rangeClosed(0, count).boxed().toList())) {
      throw new RefusedException("The proof must hide or disclose each attribute exactly once");
    }
    if (!proof.hidden().containsKey(0)) {
      throw new RefusedException("The proof must hide the master secret");
    }
  }

  private void requireResponse(String name, BigInteger response, int secretBits) {
    Checks.requireResponse(name, response, parameters.maskBits(secretBits));
  }
}
