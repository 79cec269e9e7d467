package org.veilcard.card.wire;

import java.util.Arrays;

/** A card's answer: data and a status word. */
@SuppressWarnings("ArrayRecordComponent") // A carrier between layers; nothing compares two.
public record WireReply(byte[] data, int status) {
  /** Splits a response APDU. */
  public static WireReply of(byte[] response) throws MalformedReplyException {
    int end = response.length - 2;
    if (end < 0) {
      throw new MalformedReplyException("The card answered without a status word");
    }
    return new WireReply(
        Arrays.copyOf(response, end), (response[end] & 0xFF) << 8 | (response[end + 1] & 0xFF));
  }

  /** Whether the card did as it was asked. */
  public boolean ok() {
    return status == StatusWord.OK;
  }
}
