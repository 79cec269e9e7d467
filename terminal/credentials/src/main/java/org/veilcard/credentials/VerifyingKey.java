package org.veilcard.credentials;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;

/** A scheme's public key, bound to one credential type. Thread-safe; see {@link SchemeProvider}. */
public interface VerifyingKey {
  Scheme scheme();

  /** Returns the key as a card takes it, each element at its full width. */
  List<byte[]> elements();

  /** Returns the text of the public files in an issuer folder as they are now, by name. */
  Map<String, String> files();

  /** Reads what {@link SigningKey#files} wrote, and checks that it belongs to this key. */
  SigningKey readPrivateKey(Path folder);

  /** Binds the key to another type, if signatures keep the two apart. */
  VerifyingKey derive(CredentialType other);

  /** Returns false if the key has no evidence of being well formed, and throws if that is wrong. */
  boolean checkWellFormed();

  /** Returns the values that a proof's entry claims, as a card holds them, by index from 1. */
  SortedMap<Integer, byte[]> disclosedValues(JsonNode entry);

  /** Returns the time from which nothing may be issued under this key, if it has one. */
  default Optional<Instant> expiry() {
    return Optional.empty();
  }

  /**
   * Returns, in hex, the fingerprints under which another type could be using this key, in a scheme
   * whose signatures would not tell the two apart. A key that cannot have been reused has none.
   */
  default Set<String> rivalFingerprints() {
    return Set.of();
  }

  /** Returns the published revocations, if the type is revocable. */
  default Optional<Revocations> revocations() {
    return Optional.empty();
  }

  /** What an issuer has published about its revoked credentials, read afresh at each use. */
  interface Revocations {
    /** Reads and checks them, and returns how many there are. */
    int count();

    /**
     * Signs them anew, to be valid for this long. A copy without the private key cannot, and throws
     * {@link BadInputException} unless they are still valid.
     */
    void renew(Duration life);

    /** Returns the end of their validity, unless they were never signed. */
    Optional<Instant> validUntil();

    /** Takes over those of a newer copy, unless that would lose any. */
    void updateFrom(VerifyingKey newer);
  }
}
