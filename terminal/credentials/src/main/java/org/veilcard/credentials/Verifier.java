package org.veilcard.credentials;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeSet;
import org.veilcard.credentials.internal.Bytes;
import org.veilcard.credentials.internal.Values;

/**
 * Hands out challenges and judges the proofs that answer them. Each nonce serves one proof, valid
 * or not. A verifier remembers its latest 10,000 open challenges, and refuses older ones.
 */
public final class Verifier {
  private static final int MAX_OPEN_CHALLENGES = 10_000;

  private final SecureRandom random = new SecureRandom();

  /** Oldest first. Guarded by its own lock, which is never held during arithmetic. */
  private final Set<BigInteger> openNonces = new LinkedHashSet<>();

  /** Makes a verifier with no open challenges. */
  public Verifier() {}

  /** Returns the request with a fresh nonce. */
  public Challenge challenge(Request request) {
    return new Challenge(request, freshNonce());
  }

  /** Returns a challenge for each request. They share a nonce, so only one can be answered. */
  public List<Challenge> challengeAny(List<Request> alternatives) {
    byte[] nonce = freshNonce();
    return alternatives.stream().map(request -> new Challenge(request, nonce)).toList();
  }

  /**
   * Checks that a proof answers an open challenge of this verifier, and closes the challenge.
   *
   * @throws RefusedException if it does not
   */
  public Disclosure verify(Challenge challenge, Proof proof) {
    synchronized (openNonces) {
      if (!openNonces.remove(Bytes.number(challenge.nonce()))) {
        throw new RefusedException(
            "The challenge was already answered, has expired, or is another verifier's");
      }
    }
    if (!Arrays.equals(challenge.nonce(), proof.nonce())) {
      throw new RefusedException("The proof answers another challenge; it may be a replay");
    }
    return verifySaved(challenge.request(), proof);
  }

  /**
   * Checks a saved proof, whatever it discloses. This cannot show that the proof is fresh.
   *
   * @throws RefusedException if the proof is not valid for this issuer
   */
  public static Disclosure verifySaved(PublicIssuer issuer, Proof proof) {
    if (proof.scheme() != issuer.scheme()) {
      throw new RefusedException(
          "The proof is for " + proof.scheme() + ", but the issuer uses " + issuer.scheme());
    }
    if (proof.parts().size() != 1) {
      throw new RefusedException(
          "The proof covers " + proof.parts().size() + " credentials, not 1");
    }
    try {
      return check(issuer, proof, proof.parts().get(0));
    } catch (BadInputException e) {
      throw new RefusedException("The proof is malformed. " + e.getMessage(), e);
    }
  }

  /**
   * Checks that a saved proof answers this request. This cannot show that the proof is fresh.
   *
   * @throws RefusedException if it does not
   */
  public static Disclosure verifySaved(Request request, Proof proof) {
    if (proof.scheme() == request.issuer().scheme()) {
      requireContext(request, proof);
    }
    return verifySaved(request.issuer(), proof);
  }

  private static Disclosure check(PublicIssuer issuer, Proof proof, JsonNode part) {
    List<Attribute> attributes = issuer.type().attributes();
    SortedMap<Integer, byte[]> claimed = issuer.key().disclosedValues(part);
    Map<String, Object> values = new LinkedHashMap<>();
    if (claimed.keySet().stream().anyMatch(index -> index < 1 || index > attributes.size())) {
      throw new RefusedException("The proof discloses an attribute that its type does not have");
    }
    Request request = new Request(issuer, new TreeSet<>(claimed.keySet()));
    requireContext(request, proof);
    claimed.forEach(
        (index, value) -> {
          Attribute attribute = attributes.get(index - 1);
          values.put(attribute.name(), Values.decode(issuer.scheme(), attribute.kind(), value));
        });
    issuer.key().verify(part, proof.context(), proof.nonce());
    return new Disclosure(request, values);
  }

  private static void requireContext(Request request, Proof proof) {
    if (!Arrays.equals(request.context(), proof.context())) {
      throw new RefusedException("The proof was made for another issuer, type or request");
    }
  }

  private byte[] freshNonce() {
    byte[] nonce = new byte[Challenge.NONCE_LENGTH];
    random.nextBytes(nonce);
    synchronized (openNonces) {
      if (openNonces.size() == MAX_OPEN_CHALLENGES) {
        openNonces.remove(openNonces.iterator().next());
      }
      openNonces.add(Bytes.number(nonce));
    }
    return nonce;
  }
}
