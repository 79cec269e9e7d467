package org.veilcard.credentials;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.veilcard.credentials.spi.VerifierStore;

/**
 * Hands out challenges and judges the proofs that answer them. Each nonce serves one proof, valid
 * or not, within {@link #CHALLENGE_LIFE}. If the store fails, a method throws {@link
 * UncheckedIOException} and accepts nothing.
 */
public final class Verifier {
  /** Long enough to type a PIN, and for the slowest card to make the largest proof. */
  public static final Duration CHALLENGE_LIFE = Duration.ofMinutes(10);

  private static final HexFormat HEX = HexFormat.of();

  private final SecureRandom random = new SecureRandom();
  private final VerifierStore store;
  private final Clock clock;

  /** Makes a verifier that remembers its latest 10,000 open challenges in memory. */
  public Verifier() {
    this(new MemoryStore());
  }

  /** Makes a verifier that shares its challenges with every other on this store. */
  public Verifier(VerifierStore store) {
    this(store, Clock.systemUTC());
  }

  /** As {@link #Verifier(VerifierStore)}, with the clock by which challenges expire. */
  public Verifier(VerifierStore store, Clock clock) {
    this.store = store;
    this.clock = clock;
  }

  /** Returns the request with a fresh nonce. */
  public Challenge challenge(Request request) {
    byte[] nonce = new byte[Challenge.NONCE_LENGTH];
    random.nextBytes(nonce);
    Instant until = clock.instant().plus(CHALLENGE_LIFE);
    OpenChallenge open = OpenChallenge.of(request, until);
    try {
      store.add(nonceKey(nonce), open.toText(), until);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Challenge.of(request, nonce);
  }

  /**
   * Checks that a proof answers an open challenge of this verifier's store, and closes the
   * challenge.
   *
   * @throws RefusedException if it does not
   */
  public Disclosure verify(Challenge challenge, Proof proof) {
    Optional<String> open;
    try {
      open = store.take(nonceKey(challenge.nonce()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (open.map(OpenChallenge::parse)
        .filter(each -> each.admits(challenge.request(), clock.instant()))
        .isEmpty()) {
      throw new RefusedException(
          "The challenge was already answered, has expired, or is another verifier's");
    }
    if (!Arrays.equals(challenge.nonce(), proof.nonce())) {
      throw new RefusedException("The proof answers another challenge; it may be a replay");
    }
    return verifySaved(challenge.request(), proof);
  }

  /**
   * Checks a saved proof of one credential without inspections, whatever it discloses and claims:
   * see {@link Disclosure#proved}. A revocable credential must be shown unrevoked. This cannot show
   * that the proof is fresh.
   *
   * @throws RefusedException if the proof is not valid for this issuer
   */
  public static Disclosure verifySaved(PublicIssuer issuer, Proof proof) {
    Request claimed = proof.claimedRequest(issuer);
    if (issuer.type().isRevocable() && !claimed.clauses().only().unrevoked()) {
      throw new RefusedException("The proof does not show that the credential is not revoked");
    }
    return verifySaved(claimed, proof);
  }

  /**
   * Checks that a saved proof answers this request, under the latest revocations. This cannot show
   * that the proof is fresh.
   *
   * @throws RefusedException if it does not
   */
  public static Disclosure verifySaved(Request request, Proof proof) {
    Disclosure disclosure = Disclosure.of(request, findings(request, proof));
    proof.scheme().provider().requireUnrevoked(request.clauses(), proof);
    return disclosure;
  }

  /** Checks a proof under whatever revocations it names. */
  static Findings findings(Request request, Proof proof) {
    List<PublicIssuer> issuers = request.issuers();
    issuers.forEach(proof::requireSchemeOf);
    if (issuers.isEmpty() && !proof.scheme().has(Capability.CARD_PSEUDONYMS)) {
      throw new RefusedException("The proof is for " + proof.scheme() + ", unlike the request");
    }
    if (!Arrays.equals(request.context(), proof.context())) {
      throw new RefusedException("The proof was made for another issuer, type or request");
    }
    if (proof.claims().isPresent()
        && (issuers.size() != 1 || !proof.claimedRequest(issuers.get(0)).equals(request))) {
      throw new RefusedException("The proof's claims are not those of its request");
    }
    return RefusedException.ifMalformed(
        "proof", () -> proof.scheme().provider().verify(request.clauses(), proof));
  }

  private static String nonceKey(byte[] nonce) {
    return "nonce-" + HEX.formatHex(nonce);
  }
}
