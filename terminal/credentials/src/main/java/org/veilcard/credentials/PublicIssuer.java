package org.veilcard.credentials;

import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.veilcard.credentials.internal.Definition;
import org.veilcard.credentials.internal.Internals;
import org.veilcard.credentials.internal.Providers;
import org.veilcard.credentials.internal.VerifyingKey;
import org.veilcard.credentials.internal.idemix.IdemixVerifyingKey;
import org.veilcard.credentials.internal.revocation.Accumulator;

/** The public half of an {@link Issuer}: a credential type and the key that checks its proofs. */
public final class PublicIssuer {
  static {
    Internals.install(new InternalsBridge());
  }

  private final Scheme scheme;
  private final CredentialType type;
  private final VerifyingKey key;
  private final boolean demo;
  private final Definition definition;
  private final @Nullable Accumulator accumulator;

  /** The folder, if the issuer has one, holds a revocable type's revocations. */
  PublicIssuer(
      Scheme scheme, CredentialType type, VerifyingKey key, boolean demo, @Nullable Path folder) {
    this.scheme = scheme;
    this.type = type;
    this.key = key;
    this.demo = demo;
    this.definition = Definition.of(scheme, type, key.elements());
    this.accumulator =
        type.isRevocable()
            ? new Accumulator(
                ((IdemixVerifyingKey) key).numbers().n(), definition.keyFingerprint(), folder)
            : null;
  }

  /** Reads an issuer folder, which need not hold the private key. */
  public static PublicIssuer open(Path folder) {
    return IssuerFolder.read(folder);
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
    return scheme;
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
    Providers.of(scheme).checkType(other);
    return new PublicIssuer(scheme, other, key.derive(other), demo, null);
  }

  /** Reads and checks the revocations of a revocable type, and returns how many there are. */
  public int revocations() {
    return accumulator().history().steps().size();
  }

  void requireRevocable() {
    if (accumulator == null) {
      throw new BadInputException("The type '" + type.name() + "' is not revocable");
    }
  }

  Accumulator accumulator() {
    requireRevocable();
    return Objects.requireNonNull(accumulator);
  }

  VerifyingKey key() {
    return key;
  }

  Definition definition() {
    return definition;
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
    return type + " under " + scheme + (demo ? " (demo key)" : "");
  }
}
