package org.veilcard.ticketing.web;

import java.time.Instant;
import java.time.InstantSource;
import java.util.LinkedHashMap;
import java.util.Map;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.office.Staff;

/**
 * Pauses a name that has no account just as {@link Staff} pauses one that has. The login form says
 * when to wait, and would otherwise tell which names exist.
 */
final class LoginTries {
  private static final int MAX_NAMES = 10_000;

  private record Tries(int count, Instant last) {}

  private final InstantSource clock;
  private final Map<String, Tries> byName = new LinkedHashMap<>();

  LoginTries(InstantSource clock) {
    this.clock = clock;
  }

  /** Counts a try under this name, unless it has to wait; tells which. */
  synchronized boolean mustWait(String name) {
    Instant now = clock.instant();
    String key = Secrets.digest(name);
    Tries tries = byName.getOrDefault(key, new Tries(0, now));
    if (tries.count() >= Staff.MAX_TRIES && now.isBefore(tries.last().plus(Staff.PAUSE))) {
      return true;
    }
    byName.put(key, new Tries(tries.count() + 1, now));
    if (byName.size() > MAX_NAMES) {
      byName.remove(byName.keySet().iterator().next());
    }
    return false;
  }
}
