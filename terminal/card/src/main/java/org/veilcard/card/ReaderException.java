package org.veilcard.card;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A card cannot be reached through PC/SC. The message gives the cause and the next step. */
public final class ReaderException extends IOException {
  private static final long serialVersionUID = 1;

  /** What stands between the terminal and the card. Later versions may add reasons. */
  public enum Reason {
    /** PC/SC is not installed, or its service is not running. */
    NO_SERVICE,
    /** The service refuses this user. */
    NO_PERMISSION,
    /** No reader is connected, or no single one has the name. */
    NO_READER,
    /** The reader is empty. */
    NO_CARD,
    /** The card left the reader, or was reset, while in use. */
    CARD_REMOVED,
    /** Another program holds the card. */
    IN_USE,
    /** The card is mute, or the reader failed in some other way. */
    FAILED
  }

  private final Reason reason;

  ReaderException(Reason reason, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.reason = reason;
  }

  /** The cause, for programs. */
  public Reason reason() {
    return reason;
  }
}
