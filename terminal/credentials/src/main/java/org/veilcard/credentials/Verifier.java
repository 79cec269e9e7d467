package org.veilcard.credentials;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.veilcard.credentials.internal.Bytes;
import org.veilcard.credentials.internal.Findings;
import org.veilcard.credentials.internal.Values;
import org.veilcard.credentials.internal.compound.CompoundProof;
import org.veilcard.credentials.internal.compound.Replay;
import org.veilcard.credentials.internal.request.Clauses;
import org.veilcard.credentials.internal.request.Field;
import org.veilcard.credentials.internal.request.Part;

/**
 * Hands out challenges and judges the proofs that answer them. Each nonce serves one proof, valid
 * or not. A verifier remembers its latest 10,000 open challenges, and refuses older ones.
 */
public final class Verifier {
  private static final int MAX_OPEN_CHALLENGES = 10_000;

  private final SecureRandom random = new SecureRandom();

  /** By nonce, oldest first. Guarded by its own lock, which is never held during arithmetic. */
  private final Map<BigInteger, Request> open = new LinkedHashMap<>();

  /** Makes a verifier with no open challenges. */
  public Verifier() {}

  /** Returns the request with a fresh nonce. */
  public Challenge challenge(Request request) {
    byte[] nonce = new byte[Challenge.NONCE_LENGTH];
    random.nextBytes(nonce);
    synchronized (open) {
      if (open.size() == MAX_OPEN_CHALLENGES) {
        open.remove(open.keySet().iterator().next());
      }
      open.put(Bytes.number(nonce), request);
    }
    return Challenge.of(request, nonce);
  }

  /**
   * Checks that a proof answers an open challenge of this verifier, and closes the challenge.
   *
   * @throws RefusedException if it does not
   */
  public Disclosure verify(Challenge challenge, Proof proof) {
    Request asked;
    synchronized (open) {
      asked = open.remove(Bytes.number(challenge.nonce()));
    }
    if (asked == null || !asked.equals(challenge.request())) {
      throw new RefusedException(
          "The challenge was already answered, has expired, or is another verifier's");
    }
    if (!Arrays.equals(challenge.nonce(), proof.nonce())) {
      throw new RefusedException("The proof answers another challenge; it may be a replay");
    }
    // An equal request may read another copy of the revocations, so only our own will do.
    return verifySaved(asked, proof);
  }

  /**
   * Checks a saved proof of one credential without inspections, whatever it discloses and claims:
   * see {@link Disclosure#proved}. A revocable credential must be shown unrevoked. This cannot show
   * that the proof is fresh.
   *
   * @throws RefusedException if the proof is not valid for this issuer
   */
  public static Disclosure verifySaved(PublicIssuer issuer, Proof proof) {
    Request claimed = claimedRequest(issuer, proof);
    if (issuer.type().isRevocable() && !claimed.onlyPart().unrevoked()) {
      throw new RefusedException("The proof does not show that the credential is not revoked");
    }
    return verifySaved(claimed, proof);
  }

  /** Returns the request that a proof says it answers, which its prover was free to choose. */
  static Request claimedRequest(PublicIssuer issuer, Proof proof) {
    Optional<JsonNode> claims = proof.claims();
    if (claims.isPresent()) {
      return Claims.request(issuer, claims.get());
    }
    return wellFormed(
        () -> {
          Set<Integer> claimed = issuer.key().disclosedValues(onlyPart(issuer, proof)).keySet();
          int count = issuer.type().attributes().size();
          if (claimed.stream().anyMatch(index -> index < 1 || index > count)) {
            throw new RefusedException(
                "The proof discloses an attribute that its type does not have");
          }
          return new Request(Clauses.of(new Part(issuer, new TreeSet<>(claimed), false)));
        });
  }

  /**
   * Checks that a saved proof answers this request, under the latest revocations. This cannot show
   * that the proof is fresh.
   *
   * @throws RefusedException if it does not
   */
  public static Disclosure verifySaved(Request request, Proof proof) {
    if (!request.clauses().isCompound()) {
      return wellFormed(() -> checkOne(request, proof));
    }
    Checked checked = checkCompound(request, proof);
    checked.proof.requireUnrevoked(request.clauses());
    return checked.disclosure;
  }

  /** A compound proof that is valid for whatever accumulators it names. */
  record Checked(CompoundProof proof, Disclosure disclosure) {}

  static Checked checkCompound(Request request, Proof proof) {
    requireContext(request, proof);
    Proof.Compound compound =
        proof.compound().orElseThrow(() -> new RefusedException("The proof is not a compound one"));
    return wellFormed(
        () -> {
          CompoundProof numbers =
              CompoundProof.fromJson(proof.scheme(), proof.parts(), compound.rest());
          Replay replay = new Replay(request.clauses(), numbers, request.context(), proof.nonce());
          Findings findings = replay.verify();
          if (!replay.context().equals(compound.context())) {
            throw new RefusedException("The proof's context is not the digest of its statements");
          }
          return new Checked(numbers, new Disclosure(request, findings));
        });
  }

  private static Disclosure checkOne(Request request, Proof proof) {
    PublicIssuer issuer = request.issuer();
    JsonNode part = onlyPart(issuer, proof);
    requireContext(request, proof);
    SortedMap<Integer, byte[]> claimed = issuer.key().disclosedValues(part);
    if (!claimed.keySet().equals(request.onlyPart().disclosed())) {
      throw new RefusedException("The proof discloses other attributes than its request asks for");
    }
    Map<Field, byte[]> values = new HashMap<>();
    claimed.forEach((index, value) -> values.put(new Field(issuer, index), value));
    // Refused here, as a scheme's own check may rely on the values being of their kinds.
    values.forEach(
        (field, value) -> Values.decode(issuer.scheme(), field.attribute().kind(), value));
    return new Disclosure(
        request, issuer.key().verify(part, request.clauses(), proof.nonce(), values));
  }

  private static JsonNode onlyPart(PublicIssuer issuer, Proof proof) {
    if (proof.scheme() != issuer.scheme()) {
      throw new RefusedException(
          "The proof is for " + proof.scheme() + ", but the issuer uses " + issuer.scheme());
    }
    if (proof.compound().isPresent()) {
      throw new RefusedException(
          "This is a compound proof, which can be checked only against its own request or policy");
    }
    if (proof.parts().size() != 1) {
      throw new RefusedException(
          "The proof covers " + proof.parts().size() + " credentials, not 1");
    }
    return proof.parts().get(0);
  }

  static <T> T wellFormed(Supplier<T> check) {
    try {
      return check.get();
    } catch (BadInputException e) {
      throw new RefusedException("The proof is malformed. " + e.getMessage(), e);
    }
  }

  private static void requireContext(Request request, Proof proof) {
    if (!Arrays.equals(request.context(), proof.context())) {
      throw new RefusedException("The proof was made for another issuer, type or request");
    }
    List<PublicIssuer> issuers = request.issuers();
    Optional<JsonNode> claims = proof.claims();
    if (claims.isPresent()
        && (issuers.size() != 1 || !Claims.request(issuers.get(0), claims.get()).equals(request))) {
      throw new RefusedException("The proof's claims are not those of its request");
    }
  }
}
