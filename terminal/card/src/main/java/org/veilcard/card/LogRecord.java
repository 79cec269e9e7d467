package org.veilcard.card;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.veilcard.credentials.PublicIssuer;

/**
 * One record in a card's log.
 *
 * @param typeIdPrefix the first 16 digits of the credential's {@link PublicIssuer#typeId}
 * @param disclosed the positions of the attributes that were disclosed or asked about, from 1
 * @param entry where and when, if the showing was an entry through a gate
 */
public record LogRecord(
    String typeIdPrefix, List<Integer> disclosed, Role role, Optional<Entry> entry, Kind kind) {
  /** What the card did. */
  public enum Kind {
    SHOWN,
    /** It was asked about the attributes, or to carry them over, without disclosing them. */
    ASKED,
    /**
     * It gave a pseudonym, and the prefix is that of the scope's hash; or, if 0, its Device key.
     */
    PSEUDONYM
  }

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
