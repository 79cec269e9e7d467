package org.veilcard.credentials.uprove;

import static org.veilcard.credentials.uprove.Presentation.Pseudonym.DEVICE_KEY;

import java.math.BigInteger;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import org.veilcard.credentials.uprove.Presentation.Commitment;
import org.veilcard.credentials.uprove.Presentation.Pseudonym;

/** Checks presentations of one type of token (U-Prove 1.1, section 2.6). */
public final class PresentationVerifier {
  private final IssuerParameters parameters;
  private final PrimeOrderGroup group;
  private final byte[] tokenInformation;
  private final byte[] proverInformation;

  public PresentationVerifier(
      IssuerParameters parameters, byte[] tokenInformation, byte[] proverInformation) {
    this.parameters = parameters;
    this.group = parameters.group();
    this.tokenInformation = tokenInformation.clone();
    this.proverInformation = proverInformation.clone();
  }

  /** Says what is wrong with a presentation for the messages m and m_d; empty if it is valid. */
  public Optional<String> fault(Presentation proof, byte[] message, byte[] deviceMessage) {
    if (!hasShape(proof)) {
      return Optional.of("The proof's attributes and responses do not fit the issuer's key");
    }
    if (!proof.token().isSignedUnder(parameters, proverInformation)) {
      return Optional.of("The token does not carry this issuer's signature");
    }
    BigInteger c = proof.challenge(parameters, message, deviceMessage);
    Map<Integer, BigInteger> hidden = hiddenResponses(proof);
    if (!provesToken(proof, c, hidden)) {
      return Optional.of("The proof does not hold for these attributes and this challenge");
    }
    if (proof.pseudonym() != null && !provesPseudonym(proof.pseudonym(), c, hidden)) {
      return Optional.of("The pseudonym does not belong to the token");
    }
    for (Map.Entry<Integer, Commitment> commitment : proof.commitments().entrySet()) {
      if (!provesCommitment(commitment.getKey(), commitment.getValue(), c, hidden)) {
        return Optional.of("The commitment does not hold attribute " + commitment.getKey());
      }
    }
    return Optional.empty();
  }

  private boolean hasShape(Presentation proof) {
    int secrets = 1 + parameters.count() + (parameters.hasDevice() ? 1 : 0);
    return proof.responses().size() == secrets - proof.disclosed().size()
        && proof.responses().stream().allMatch(group::isScalar)
        && proof.disclosed().entrySet().stream().allMatch(v -> isValue(v.getKey(), v.getValue()));
  }

  private boolean isValue(int index, byte[] value) {
    return index >= 1
        && index <= parameters.count()
        && (parameters.hashed().get(index - 1) || group.isScalar(new BigInteger(1, value)));
  }

  private Map<Integer, BigInteger> hiddenResponses(Presentation proof) {
    Map<Integer, BigInteger> hidden = new HashMap<>();
    Iterator<BigInteger> responses = proof.responses().listIterator(1);
    for (int i = 1; i <= parameters.count(); i++) {
      if (!proof.disclosed().containsKey(i)) {
        hidden.put(i, responses.next());
      }
    }
    if (parameters.hasDevice()) {
      hidden.put(DEVICE_KEY, responses.next());
    }
    return hidden;
  }

  /** a = H((g_0 g_t^x_t prod_D g_i^x_i)^-c h^r_0 prod_U g_i^r_i [g_d^r_d]). */
  private boolean provesToken(Presentation proof, BigInteger c, Map<Integer, BigInteger> hidden) {
    Element product =
        parameters
            .represent(tokenInformation, proof.disclosed())
            .pow(c.negate())
            .times(proof.token().h().pow(proof.responses().get(0)));
    for (Map.Entry<Integer, BigInteger> response : hidden.entrySet()) {
      int index =
          response.getKey() == DEVICE_KEY ? PrimeOrderGroup.DEVICE_INDEX : response.getKey();
      product = product.times(group.recommended(index).pow(response.getValue()));
    }
    return hashesTo(product, proof.a());
  }

  /** a_p = H(P_s^c g_s^r_p). */
  private boolean provesPseudonym(
      Pseudonym pseudonym, BigInteger c, Map<Integer, BigInteger> hidden) {
    BigInteger response = hidden.get(pseudonym.index());
    return response != null
        && hashesTo(
            pseudonym.value().pow(c).times(group.scopeBase(pseudonym.scope()).pow(response)),
            pseudonym.a());
  }

  /** a~ = H(c~^c g^r_i g_1^r~). */
  private boolean provesCommitment(
      int index, Commitment commitment, BigInteger c, Map<Integer, BigInteger> hidden) {
    BigInteger response = hidden.get(index);
    if (index == DEVICE_KEY || response == null || !group.isScalar(commitment.response())) {
      return false;
    }
    Element opening =
        group.generator().pow(response).times(group.recommended(1).pow(commitment.response()));
    return hashesTo(commitment.value().pow(c).times(opening), commitment.a());
  }

  private static boolean hashesTo(Element element, byte[] digest) {
    return MessageDigest.isEqual(Hash.of(element), digest);
  }
}
