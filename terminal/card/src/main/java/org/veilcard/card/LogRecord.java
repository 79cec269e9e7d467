package org.veilcard.card;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.veilcard.credentials.PublicIssuer;

/**
 * One showing in a card's log.
 *
 * @param typeIdPrefix the first 16 digits of the credential's {@link PublicIssuer#typeId}
 * @param disclosed the positions of the disclosed attributes, from 1
 * @param entry where and when, if the showing was an entry through a gate
 */
public record LogRecord(
    String typeIdPrefix, List<Integer> disclosed, Role role, Optional<Entry> entry) {
  /** Who asked. */
  public enum Role {
    /** Any reader of an open card. */
    NONE,
    GATE,
    DESK
  }

  /** The station and time that a gate gave. */
  public record Entry(long station, Instant time) {}
}
