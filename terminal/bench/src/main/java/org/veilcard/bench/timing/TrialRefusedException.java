package org.veilcard.bench.timing;

import java.io.IOException;

/** A trial does not suit this card, or was told to stop. The card is as it was. */
public final class TrialRefusedException extends IOException {
  private static final long serialVersionUID = 1L;

  TrialRefusedException(String message) {
    super(message);
  }
}
