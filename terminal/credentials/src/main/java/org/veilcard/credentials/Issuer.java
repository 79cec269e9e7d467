package org.veilcard.credentials;

import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.veilcard.credentials.spi.SaleCounter;
import org.veilcard.credentials.spi.Turns;

/**
 * A credential type with the private key that signs it. Methods that take files throw {@link
 * BadInputException} when those cannot be read or written.
 */
public final class Issuer {
  private static final SecureRandom RANDOM = new SecureRandom();

  private final PublicIssuer publicHalf;
  private final SigningKey key;

  private final SaleCounter sales;
  private final Clock clock;

  private Issuer(PublicIssuer publicHalf, SigningKey key, SaleCounter sales, Clock clock) {
    this.sales = sales;
    this.clock = clock;
    this.publicHalf = publicHalf;
    this.key = key;
  }

  private static Issuer of(CredentialType type, SigningKey key, boolean demo) {
    return inMemory(
        new PublicIssuer(type, key.verifyingKey(), demo, IssuerFiles.of(Map.of())), key);
  }

  private static Issuer inMemory(PublicIssuer publicHalf, SigningKey key) {
    return new Issuer(publicHalf, key, SaleCounters.inMemory(), Clock.systemUTC());
  }

  /** Generates a key. Idemix searches for primes on all cores, until done or interrupted. */
  public static Issuer generate(Scheme scheme, CredentialType type, Progress progress) {
    return of(type, scheme.provider().generate(type.requireCarriedBy(scheme), progress), false);
  }

  /** Generates a key and saves it. An unusable folder is refused before the search starts. */
  public static Issuer create(Path folder, Scheme scheme, CredentialType type, Progress progress) {
    SafeFiles.requireVacant(folder);
    generate(scheme, type, progress).save(folder);
    return open(folder);
  }

  /** Returns an issuer whose private key ships with this library, so that anyone can forge it. */
  public static Issuer demo(Scheme scheme, CredentialType type) {
    return of(type, scheme.provider().demo(type.requireCarriedBy(scheme)), true);
  }

  /**
   * Reads an Idemix key pair in IRMA's XML. The key's size decides the scheme. Such a key has no
   * proof of being well formed; see {@link PublicIssuer#checkKey}.
   */
  public static Issuer importIrma(CredentialType type, Path publicKey, Path privateKey) {
    SigningKey key = Scheme.IDEMIX_2048.provider().importKeys(type, publicKey, privateKey);
    return inMemory(PublicIssuer.imported(type, key.verifyingKey(), publicKey), key);
  }

  /** Reads an issuer folder that holds its private key. */
  public static Issuer open(Path folder) {
    PublicIssuer publicHalf = PublicIssuer.open(folder);
    return new Issuer(
        publicHalf,
        publicHalf.verifyingKey().readPrivateKey(folder),
        SaleCounters.in(folder),
        Clock.systemUTC());
  }

  /**
   * Writes a folder, whole or not at all. It must be absent or empty. A revocable type's issuer
   * that had no folder keeps its handles and revocations in this one from now on.
   */
  public void save(Path folder) {
    KeySharing.checkNeighbours(publicHalf, folder);
    Runnable writer = () -> IssuerFolder.write(folder, publicHalf, key.files());
    key.handles().ifPresentOrElse(handles -> handles.save(folder, writer), writer);
  }

  /**
   * Returns this issuer with a lock that other machines share, such as one in a database. Without
   * it, U-Prove issuances take turns through a file, which copies of the folder do not see.
   */
  public Issuer takingTurnsThrough(Turns turns) {
    return new Issuer(publicHalf, key.takingTurnsThrough(turns), sales, clock);
  }

  /**
   * Returns this issuer with a count of each sale's signatures that other machines share. Without
   * it, the count is kept in the issuer's folder, or in memory if it was not opened from one.
   */
  public Issuer countingSalesIn(SaleCounter counter) {
    return new Issuer(publicHalf, key, counter, clock);
  }

  /** Returns this issuer with the clock against which the key's expiry is checked. */
  public Issuer withClock(Clock other) {
    return new Issuer(publicHalf, key, sales, other);
  }

  /** Returns the issuer of another type under this key; see {@link PublicIssuer#derive}. */
  public Issuer derive(CredentialType other) {
    PublicIssuer derived = publicHalf.derive(other);
    if (scheme().has(Capability.TOKEN_INFORMATION)) {
      publicHalf.family().admitDurably(other);
    }
    return new Issuer(derived, key.derive(derived.verifyingKey()), sales, clock);
  }

  /** Returns all that a verifier needs. */
  public PublicIssuer publicHalf() {
    return publicHalf;
  }

  public Scheme scheme() {
    return publicHalf.scheme();
  }

  public CredentialType type() {
    return publicHalf.type();
  }

  /** Short for {@code publicHalf().request(disclosed)}. */
  public Request request(String... disclosed) {
    return publicHalf.request(disclosed);
  }

  /** Starts to issue a credential, or one token, to a holder who may be elsewhere. */
  public IssuerSession begin(Map<String, ?> values) {
    return begin(values, RANDOM.nextLong(), 1);
  }

  /**
   * Starts to issue a batch of tokens to a holder who may be elsewhere.
   *
   * @param batch names the sale, so that beginning it again delivers only what the card lacks
   */
  public IssuerSession begin(Map<String, ?> values, long batch, int tokens) {
    if (type().isRevocable()) {
      throw new BadInputException(
          "Issue a revocable credential as an offer, which returns the reference to revoke it by.");
    }
    requireUnexpired();
    List<byte[]> encoded = AttributeValues.encode(scheme(), type(), values);
    IssuanceTerms terms =
        new IssuanceTerms(publicHalf, encoded, Clauses.NONE, new TreeMap<>(), batch, tokens);
    return session(terms, Optional.empty());
  }

  IssuerSession session(IssuanceTerms terms, Optional<String> reference) {
    return new IssuerSession(terms, key.begin(terms), reference, sales);
  }

  void requireUnexpired() {
    publicHalf
        .expiry()
        .filter(end -> !clock.instant().isBefore(end))
        .ifPresent(
            end -> {
              throw new BadInputException(
                  "The key of '%s' expired at %s, and issues nothing more. Make a new issuer"
                      .formatted(type().name(), end));
            });
  }

  /**
   * Offers a credential, in a scheme without tokens, with these values. Those that are carried over
   * are left out.
   */
  public Offer offer(Map<String, ?> values) {
    return Offer.of(this, values);
  }

  /**
   * Revokes what was issued under a reference, and publishes that in the folder.
   *
   * @return false if it was revoked already, in which case nothing changes
   */
  public boolean revoke(String reference) {
    return handles().revoke(Offer.tidyReference(reference));
  }

  /** Returns the references of a revocable type, oldest first, and whether each is revoked. */
  public Map<String, Boolean> references() {
    return handles().references();
  }

  /** Returns the scheme's own private key, for the scheme's package and its tests. */
  public SigningKey signingKey() {
    return key;
  }

  SigningKey.Handles handles() {
    return key.handles().orElseThrow(publicHalf::notRevocable);
  }

  @Override
  public String toString() {
    return publicHalf.toString();
  }
}
