package org.veilcard.credentials;

import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.veilcard.credentials.spi.VerifierStore;

/** A store for the verifiers of one process. Thread-safe. */
final class MemoryStore implements VerifierStore {
  /** Anyone can ask for a challenge, so beyond this many the oldest goes before its time. */
  static final int MAX_EXPIRING = 10_000;

  /** Oldest first. */
  private final Map<String, String> expiring = new LinkedHashMap<>();

  private final Map<String, String> lasting = new HashMap<>();

  @Override
  public synchronized Optional<String> putIfAbsent(String key, String value, Instant until) {
    String held = lasting.getOrDefault(key, expiring.get(key));
    if (held != null) {
      return Optional.of(held);
    }
    (until.equals(Instant.MAX) ? lasting : expiring).put(key, value);
    if (expiring.size() > MAX_EXPIRING) {
      expiring.remove(expiring.keySet().iterator().next());
    }
    return Optional.empty();
  }

  @Override
  public synchronized Optional<String> take(String key) {
    return Optional.ofNullable((lasting.containsKey(key) ? lasting : expiring).remove(key));
  }
}
