package org.veilcard.credentials.spi;

import java.io.IOException;
import java.time.Instant;
import java.util.Optional;

/**
 * Where verifiers keep the challenges that are open. Verifiers that share a store, in one process
 * or in many, honour each other's challenges, and each only once. Every method must be atomic.
 */
public interface VerifierStore {
  /**
   * Keeps a value under a key, unless that key has one.
   *
   * @param key up to 80 lower-case letters, digits and dashes
   * @param until when the store may forget it; {@link Instant#MAX} for never
   * @return false if the key had a value, which then stays as it is
   */
  boolean add(String key, String value, Instant until) throws IOException;

  /** Removes a key's value, and returns it. Of several callers, only one gets it. */
  Optional<String> take(String key) throws IOException;
}
