package org.veilcard.credentials.internal;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.internal.request.Clauses;
import org.veilcard.credentials.internal.request.Field;

/**
 * A scheme's public key, bound to one credential type. Thread-safe. Methods throw {@code
 * BadInputException} for what is malformed, and {@code RefusedException} for what is false.
 */
public interface VerifyingKey {
  /** Returns the key as a card takes it, each element at its full width. */
  List<byte[]> elements();

  /** Returns the text of this key's files in an issuer folder, by name. */
  Map<String, String> files();

  /** Reads what {@link SigningKey#files} wrote, and checks that it belongs to this key. */
  SigningKey readPrivateKey(Path folder);

  /** Binds the key to another type, if signatures keep the two apart. */
  VerifyingKey derive(CredentialType other);

  /** Returns false if the key has no evidence of being well formed, and throws if that is wrong. */
  boolean checkWellFormed();

  /** Returns the values that a proof claims, as a card holds them, by index from 1. */
  SortedMap<Integer, byte[]> disclosedValues(JsonNode proof);

  /** Returns only if the proof is valid, for exactly its {@link #disclosedValues}. */
  void verify(JsonNode proof, byte[] context, byte[] nonce);

  /**
   * As {@link #verify}, for a request for one credential that may also have a scope and committed
   * attributes. The caller has checked that the proof discloses what is asked.
   *
   * @param values the {@link #disclosedValues}, to be returned in the findings
   */
  default Findings verify(JsonNode proof, Clauses asked, byte[] nonce, Map<Field, byte[]> values) {
    if (!asked.isPlain()) {
      throw new RefusedException("This scheme has no such proof");
    }
    verify(proof, asked.context(), nonce);
    return new Findings(values, Optional.empty(), Map.of());
  }
}
