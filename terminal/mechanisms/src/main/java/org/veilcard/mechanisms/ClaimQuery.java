package org.veilcard.mechanisms;

import java.security.SecureRandom;
import java.util.Base64;
import java.util.Collection;
import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;
import org.veilcard.credentials.BadInputException;

/**
 * What a verifier asks for. A presentation holds for one query alone.
 *
 * @param audience the verifier's name. A holder should check it against whom it is talking to, so
 *     that one verifier cannot pass on another's query.
 * @param nonce unpredictable, and never used before
 * @param names the claims to disclose; none asks only for a valid credential
 */
public record ClaimQuery(String audience, String nonce, Set<String> names) {
  private static final int NONCE_BYTES = 16;
  private static final SecureRandom RANDOM = new SecureRandom();

  public ClaimQuery {
    if (nonce.isEmpty()) {
      throw new BadInputException("A query needs a nonce");
    }
    names = Collections.unmodifiableSortedSet(new TreeSet<>(names));
  }

  /** Returns a query with a fresh nonce. */
  public static ClaimQuery fresh(String audience, Collection<String> names) {
    byte[] nonce = new byte[NONCE_BYTES];
    RANDOM.nextBytes(nonce);
    return new ClaimQuery(
        audience, Base64.getUrlEncoder().withoutPadding().encodeToString(nonce), Set.copyOf(names));
  }
}
