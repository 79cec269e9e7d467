package org.veilcard.credentials;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.veilcard.credentials.spi.VerifierStore;

/**
 * Hands out challenges and judges the proofs that answer them. Each nonce serves one proof, valid
 * or not, within {@link #CHALLENGE_LIFE}. A token is accepted once. If the store fails, nothing is
 * accepted.
 */
public final class Verifier {
  /** Long enough to type a PIN, and for the slowest card to make the largest proof. */
  public static final Duration CHALLENGE_LIFE = Duration.ofMinutes(10);

  private static final HexFormat HEX = HexFormat.of();

  private final SecureRandom random = new SecureRandom();
  private final VerifierStore store;
  private final Clock clock;
  private final boolean storeWasChosen;

  /**
   * Makes a verifier that remembers its latest 10,000 open challenges in memory. It notes accepted
   * tokens there, and with their issuer: in the issuer's folder or, without one, in the {@link
   * PublicIssuer}.
   */
  public Verifier() {
    this(new MemoryStore(), Clock.systemUTC(), false);
  }

  /**
   * Makes a verifier that shares its challenges and accepted tokens with every other on this store.
   */
  public Verifier(VerifierStore store) {
    this(store, Clock.systemUTC());
  }

  /** As {@link #Verifier(VerifierStore)}, with the clock by which challenges expire. */
  public Verifier(VerifierStore store, Clock clock) {
    this(store, clock, true);
  }

  private Verifier(VerifierStore store, Clock clock, boolean storeWasChosen) {
    this.storeWasChosen = storeWasChosen;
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
      store.putIfAbsent(nonceKey(nonce), open.toText(), until);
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
    return accept(challenge.request(), proof);
  }

  /**
   * As {@link #verifySaved(Request, Proof)}, for a caller who has itself made sure that the nonce
   * is fresh. It also refuses a token that was accepted under another nonce, and a list of
   * revocations that is shorter than one it has seen.
   */
  public Disclosure accept(Request request, Proof proof) {
    Disclosure disclosure = verifySaved(request, proof);
    try {
      for (PublicIssuer issuer : request.issuers()) {
        requireLatestRevocations(issuer);
      }
      if (disclosure.tokenId().isPresent()) {
        spend(request.issuer(), disclosure.tokenId().get(), HEX.formatHex(proof.nonce()));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return disclosure;
  }

  /** An issuer that is read from bytes, or from a read-only folder, remembers no earlier list. */
  private void requireLatestRevocations(PublicIssuer issuer) throws IOException {
    if (issuer.type().isRevocable()) {
      int revoked = issuer.revocations();
      int most = raise("revoked-" + issuer.typeId(), revoked);
      if (revoked < most) {
        throw new RefusedException(
            "The revocations of '%s' are out of date: they list %d, and this verifier has seen %d"
                .formatted(issuer.type().name(), revoked, most));
      }
    }
  }

  /** Makes the number under a key at least this high, and returns it. */
  private int raise(String key, int least) throws IOException {
    int highest = least;
    while (true) {
      int held =
          store
              .putIfAbsent(key, Integer.toString(highest), Instant.MAX)
              .map(Integer::parseInt)
              .orElse(highest);
      if (held >= highest) {
        return held;
      }
      highest = Math.max(highest, store.take(key).map(Integer::parseInt).orElse(0));
    }
  }

  /** The issuer's store alone is not enough, as each copy that is read from bytes has a new one. */
  private void spend(PublicIssuer issuer, String token, String nonce) throws IOException {
    List<VerifierStore> stores = new ArrayList<>(List.of(store));
    if (!storeWasChosen) {
      issuer.spentTokens().ifPresent(stores::add);
    }
    for (VerifierStore spent : stores) {
      if (!spent.putIfAbsent("token-" + token, nonce, Instant.MAX).orElse(nonce).equals(nonce)) {
        throw new RefusedException(
            "This token was accepted before, so the card is a copy or is broken");
      }
    }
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
