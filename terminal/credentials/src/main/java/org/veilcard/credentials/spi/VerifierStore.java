package org.veilcard.credentials.spi;

import java.io.IOException;
import java.time.Instant;
import java.util.Optional;

/**
 * Where verifiers keep their open challenges, the tokens that they have accepted, and the most
 * revocations that they have seen of each type. Verifiers that share a store, in one process or in
 * many, honour each challenge and each token once. Every method must be atomic.
 */
public interface VerifierStore {
  /**
   * Keeps a value under a key, unless that key has one.
   *
   * @param key up to 80 lower-case letters, digits and dashes
   * @param until when the store may forget it; {@link Instant#MAX} for never
   * @return the value that the key had, which then stays as it is
   */
  Optional<String> putIfAbsent(String key, String value, Instant until) throws IOException;

  /** Removes a key's value, and returns it. Of several callers, only one gets it. */
  Optional<String> take(String key) throws IOException;
}
