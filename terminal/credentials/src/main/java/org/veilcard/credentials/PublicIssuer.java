package org.veilcard.credentials;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.veilcard.credentials.spi.VerifierStore;

/** The public half of an {@link Issuer}: a credential type and the key that checks its proofs. */
public final class PublicIssuer {

  /** How long published revocations stay valid, unless their issuer chooses otherwise. */
  public static final Duration REVOCATIONS_LIFE = Duration.ofDays(30);

  private static final int LONGEST_LIFE_DAYS = 3653;
  private static final String SPENT_TOKENS = "spent-tokens";

  private final CredentialType type;
  private final VerifyingKey key;
  private final boolean demo;
  private final TypeDefinition definition;

  private final KeySharing family;
  private final Optional<VerifierStore> spentTokens;

  PublicIssuer(CredentialType type, VerifyingKey key, boolean demo, IssuerFiles files) {
    this(type, key, demo, new KeySharing(type, files), spentTokensOf(files, demo));
  }

  private PublicIssuer(
      CredentialType type,
      VerifyingKey key,
      boolean demo,
      KeySharing family,
      Optional<VerifierStore> spentTokens) {
    this.family = family;
    this.spentTokens = spentTokens;
    this.type = type.requireCarriedBy(key.scheme());
    this.key = key;
    this.demo = demo;
    this.definition = TypeDefinition.of(key.scheme(), type, key.elements());
  }

  /** Reads an issuer folder, which need not hold the private key. */
  public static PublicIssuer open(Path folder) {
    return IssuerFolder.read(folder);
  }

  /**
   * Reads an Idemix public key in IRMA's XML, for a verifier. The type must be the issuer's own, to
   * the letter. Such a key has no proof of being well formed; see {@link #checkKey}.
   */
  public static PublicIssuer importIrma(CredentialType type, Path publicKey) {
    return imported(
        type, Scheme.IDEMIX_2048.provider().importPublicKey(type, publicKey), publicKey);
  }

  static PublicIssuer imported(CredentialType type, VerifyingKey key, Path source) {
    PublicIssuer issuer = new PublicIssuer(type, key, false, IssuerFiles.of(Map.of()));
    KeySharing.checkAgainst(issuer, source.toAbsolutePath().resolveSibling(".").normalize());
    return issuer;
  }

  /** Reads what {@link #toBytes} wrote, or throws {@link BadInputException}. */
  public static PublicIssuer fromBytes(byte[] bytes) {
    return IssuerFolder.fromJson(Json.parse(bytes, IssuerFolder.MAX_BUNDLE_BYTES));
  }

  /**
   * Returns the files of {@link #save} as one JSON document in UTF-8, with today's revocations. The
   * issuer's own folder first signs those anew if they are past half their life.
   */
  public byte[] toBytes() {
    return Json.pretty(IssuerFolder.toJson(this)).getBytes(UTF_8);
  }

  /** Writes a folder for verifiers, without the private key. It must be absent or empty. */
  public void save(Path folder) {
    KeySharing.checkNeighbours(this, folder);
    IssuerFolder.write(folder, this, Map.of());
  }

  /**
   * As {@link #save}, but brings the revocations up to date in a copy that is already there. If
   * this is the issuer's own, they are first signed anew, to be valid for {@link
   * #REVOCATIONS_LIFE}.
   */
  public void publish(Path folder) {
    publish(folder, REVOCATIONS_LIFE);
  }

  /** As {@link #publish(Path)}, for revocations that are valid from a second to ten years. */
  public void publish(Path folder, Duration life) {
    if (life.toSeconds() < 1 || life.toDays() > LONGEST_LIFE_DAYS) {
      throw new BadInputException(
          "Revocations can be valid for up to "
              + LONGEST_LIFE_DAYS
              + " days, and no less than a second");
    }
    key.revocations().ifPresent(revocations -> revocations.renew(life));
    IssuerFolder.publish(folder, this);
  }

  public Scheme scheme() {
    return key.scheme();
  }

  public CredentialType type() {
    return type;
  }

  /** Tells whether this is a demo key, whose private half is published. */
  public boolean isDemo() {
    return demo;
  }

  /** Returns, in hex, the id under which a card keeps this issuer's credential. */
  public String typeId() {
    return HexFormat.of().formatHex(definition.typeId());
  }

  /** Returns, in hex, the fingerprint that a card reports for this key. */
  public String keyFingerprint() {
    return HexFormat.of().formatHex(definition.keyFingerprint());
  }

  /** Returns a request to prove possession of this credential and disclose these attributes. */
  public Request request(String... disclosed) {
    return Request.of(this, List.of(disclosed));
  }

  /**
   * Checks the issuer's evidence that its key cannot mark holders. This may take seconds.
   *
   * @return true if the key is shown to be well formed, or false if it has no such evidence, as
   *     with an imported Idemix key
   * @throws RefusedException if the evidence is wrong
   */
  public boolean checkKey() {
    return key.checkWellFormed();
  }

  /**
   * Returns another credential type under the same key.
   *
   * @throws BadInputException if the scheme's signatures would not tell the two types apart
   */
  public PublicIssuer derive(CredentialType other) {
    VerifyingKey derived = key.derive(other.requireCarriedBy(scheme()));
    if (scheme().has(Capability.TOKEN_INFORMATION)) {
      family.admit(other);
    }
    return new PublicIssuer(other, derived, demo, family, spentTokens);
  }

  /** Reads and checks the revocations of a revocable type, and returns how many there are. */
  public int revocations() {
    return key.revocations().orElseThrow(this::notRevocable).count();
  }

  /** Returns the end of the revocations' validity, if the type has signed ones. */
  public Optional<Instant> revocationsValidUntil() {
    return key.revocations().flatMap(VerifyingKey.Revocations::validUntil);
  }

  /**
   * Returns the time from which the key issues nothing, if it has one. Its credentials stay valid.
   */
  public Optional<Instant> expiry() {
    return key.expiry();
  }

  KeySharing family() {
    return family;
  }

  /**
   * Where verifiers without a store of their own note this issuer's tokens, if there is a place.
   */
  Optional<VerifierStore> spentTokens() {
    return spentTokens;
  }

  /** Tests restore simulated cards at will, so a demo key in memory remembers no tokens. */
  private static Optional<VerifierStore> spentTokensOf(IssuerFiles files, boolean demo) {
    return files
        .folder()
        .<VerifierStore>map(folder -> new FolderStore(folder.resolve(SPENT_TOKENS)))
        .or(() -> demo ? Optional.empty() : Optional.of(new MemoryStore()));
  }

  /** Returns the scheme's own key, for providers and card drivers. */
  public VerifyingKey verifyingKey() {
    return key;
  }

  /** Returns the type as a card holds it, for providers and card drivers. */
  public TypeDefinition definition() {
    return definition;
  }

  BadInputException notRevocable() {
    return new BadInputException("The type '" + type.name() + "' is not revocable");
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PublicIssuer that
        && typeId().equals(that.typeId())
        && type.equals(that.type);
  }

  @Override
  public int hashCode() {
    return typeId().hashCode();
  }

  @Override
  public String toString() {
    return type + " under " + scheme() + (demo ? " (demo key)" : "");
  }
}
