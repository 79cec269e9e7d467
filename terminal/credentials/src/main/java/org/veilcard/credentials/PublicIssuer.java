package org.veilcard.credentials;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The public half of an {@link Issuer}: a credential type and the key that checks its proofs. */
public final class PublicIssuer {

  private final CredentialType type;
  private final VerifyingKey key;
  private final boolean demo;
  private final TypeDefinition definition;

  PublicIssuer(CredentialType type, VerifyingKey key, boolean demo) {
    this.type = type.requireCarriedBy(key.scheme());
    this.key = key;
    this.demo = demo;
    this.definition = TypeDefinition.of(key.scheme(), type, key.elements());
  }

  /** Reads an issuer folder, which need not hold the private key. */
  public static PublicIssuer open(Path folder) {
    return IssuerFolder.read(folder);
  }

  /** Reads what {@link #toBytes} wrote, or throws {@link BadInputException}. */
  public static PublicIssuer fromBytes(byte[] bytes) {
    return IssuerFolder.fromJson(Json.parse(bytes, IssuerFolder.MAX_BUNDLE_BYTES));
  }

  /** Returns the files of {@link #save} as one JSON document in UTF-8, with today's revocations. */
  public byte[] toBytes() {
    return Json.pretty(IssuerFolder.toJson(this)).getBytes(UTF_8);
  }

  /** Writes a folder for verifiers, without the private key. It must be absent or empty. */
  public void save(Path folder) {
    IssuerFolder.write(folder, this, Map.of());
  }

  /** As {@link #save}, but brings the revocations up to date in a copy that is already there. */
  public void publish(Path folder) {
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
    return new PublicIssuer(other, key.derive(other.requireCarriedBy(scheme())), demo);
  }

  /** Reads and checks the revocations of a revocable type, and returns how many there are. */
  public int revocations() {
    return key.revocations().orElseThrow(this::notRevocable).count();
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
