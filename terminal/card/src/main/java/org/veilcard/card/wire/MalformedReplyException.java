package org.veilcard.card.wire;

import java.io.IOException;

/**
 * The card broke the protocol. Callers of {@code Card} see this as a {@code
 * MalformedReplyException}.
 */
public final class MalformedReplyException extends IOException {
  private static final long serialVersionUID = 1;

  public MalformedReplyException(String message) {
    super(message);
  }
}
