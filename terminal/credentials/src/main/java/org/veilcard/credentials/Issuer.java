package org.veilcard.credentials;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.veilcard.credentials.internal.Providers;
import org.veilcard.credentials.internal.SafeFiles;
import org.veilcard.credentials.internal.SchemeProvider;
import org.veilcard.credentials.internal.SigningKey;
import org.veilcard.credentials.internal.idemix.IdemixSigningKey;
import org.veilcard.credentials.internal.revocation.Ledger;

/**
 * A credential type with the private key that signs it. Methods that take files throw {@link
 * BadInputException} when those cannot be read or written.
 */
public final class Issuer {
  private final PublicIssuer publicHalf;
  private final SigningKey key;

  private Issuer(PublicIssuer publicHalf, SigningKey key) {
    this.publicHalf = publicHalf;
    this.key = key;
  }

  private static Issuer of(Scheme scheme, CredentialType type, SigningKey key, boolean demo) {
    return new Issuer(new PublicIssuer(scheme, type, key.verifyingKey(), demo, null), key);
  }

  private static SchemeProvider provider(Scheme scheme, CredentialType type) {
    SchemeProvider provider = Providers.of(scheme);
    provider.checkType(type);
    return provider;
  }

  /** Generates a key. Idemix searches for primes on all cores, until done or interrupted. */
  public static Issuer generate(Scheme scheme, CredentialType type, Progress progress) {
    return of(scheme, type, provider(scheme, type).generate(type, progress), false);
  }

  /** Generates a key and saves it. An unusable folder is refused before the search starts. */
  public static Issuer create(Path folder, Scheme scheme, CredentialType type, Progress progress) {
    SafeFiles.requireVacant(folder);
    generate(scheme, type, progress).save(folder);
    return open(folder);
  }

  /** Returns an issuer whose private key ships with this library, so that anyone can forge it. */
  public static Issuer demo(Scheme scheme, CredentialType type) {
    return of(scheme, type, provider(scheme, type).demo(type), true);
  }

  /**
   * Reads an Idemix key pair in IRMA's XML. The key's size decides the scheme. Such a key has no
   * proof of being well formed; see {@link PublicIssuer#checkKey}.
   */
  public static Issuer importIrma(CredentialType type, Path publicKey, Path privateKey) {
    IdemixSigningKey key = IdemixSigningKey.importXml(type, publicKey, privateKey);
    Scheme scheme = key.verifyingKey().scheme();
    Providers.of(scheme).checkType(type);
    return of(scheme, type, key, false);
  }

  /** Reads an issuer folder that holds its private key. */
  public static Issuer open(Path folder) {
    PublicIssuer publicHalf = PublicIssuer.open(folder);
    return new Issuer(publicHalf, publicHalf.key().readPrivateKey(folder));
  }

  /**
   * Writes a folder, whole or not at all. It must be absent or empty. A revocable type's issuer
   * that had no folder keeps its handles and revocations in this one from now on.
   */
  public void save(Path folder) {
    if (!type().isRevocable()) {
      IssuerFolder.write(folder, publicHalf, key.files());
      return;
    }
    ledger()
        .save(
            folder,
            handles -> {
              Map<String, String> secrets = new HashMap<>(key.files());
              secrets.putAll(handles);
              IssuerFolder.write(folder, publicHalf, secrets);
            });
  }

  /** Returns the issuer of another type under this key; see {@link PublicIssuer#derive}. */
  public Issuer derive(CredentialType other) {
    PublicIssuer derived = publicHalf.derive(other);
    return new Issuer(derived, key.derive(derived.key()));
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

  /** Offers an Idemix credential with these values. Those that are carried over are left out. */
  public Offer offer(Map<String, ?> values) {
    return Offer.of(this, values);
  }

  /**
   * Revokes what was issued under a reference, and publishes that in the folder.
   *
   * @return false if it was revoked already, in which case nothing changes
   */
  public boolean revoke(String reference) {
    return ledger().revoke(reference);
  }

  /** Returns the references of a revocable type, oldest first, and whether each is revoked. */
  public Map<String, Boolean> references() {
    return ledger().references();
  }

  Ledger ledger() {
    return new Ledger(publicHalf.accumulator(), (IdemixSigningKey) key);
  }

  SigningKey key() {
    return key;
  }

  @Override
  public String toString() {
    return publicHalf.toString();
  }
}
