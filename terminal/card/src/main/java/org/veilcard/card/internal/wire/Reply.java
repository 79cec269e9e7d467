package org.veilcard.card.internal.wire;

import java.util.Arrays;
import org.veilcard.card.CardFaultException;

/** A card's answer: data and a status word. */
@SuppressWarnings("ArrayRecordComponent") // A carrier between layers; nothing compares two.
public record Reply(byte[] data, int status) {
  /** Splits a response APDU. */
  public static Reply of(byte[] response) throws CardFaultException {
    int end = response.length - 2;
    if (end < 0) {
      throw new CardFaultException("The card answered without a status word");
    }
    return new Reply(
        Arrays.copyOf(response, end), (response[end] & 0xFF) << 8 | (response[end + 1] & 0xFF));
  }

  /** Whether the card did as it was asked. */
  public boolean ok() {
    return status == Status.OK;
  }
}
