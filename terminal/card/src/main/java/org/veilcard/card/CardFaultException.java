package org.veilcard.card;

import java.io.IOException;

/** The card broke the protocol: it is damaged or forged, or someone changed its replies. */
public final class CardFaultException extends IOException {
  private static final long serialVersionUID = 1;

  /** Reports what the card did, as a sentence without its full stop. */
  public CardFaultException(String fault) {
    super(fault + ". Present the card again; if this repeats, the card is faulty or forged.");
  }
}
