package org.veilcard.card;

import java.io.Closeable;
import java.io.IOException;

/** Carries APDUs to one card, be it in a reader or simulated. Not safe for concurrent use. */
public interface Transport extends Closeable {
  /**
   * Sends one command APDU and waits for its response.
   *
   * @throws IOException if the card or the reader is gone
   */
  Exchange transmit(byte[] command) throws IOException;

  /** Whether the link carries extended-length APDUs. */
  boolean carriesExtendedLength();
}
