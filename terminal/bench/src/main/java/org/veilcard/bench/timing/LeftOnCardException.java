package org.veilcard.bench.timing;

import java.io.IOException;

/** A trial could not remove its credentials from the card. The cause says why. */
public final class LeftOnCardException extends IOException {
  private static final long serialVersionUID = 1L;

  LeftOnCardException(Exception cause) {
    super(
        "The card may still hold '%s'; the next benchmark removes it."
            .formatted(Workload.TYPE_NAME),
        cause);
  }
}
