package org.veilcard.mechanisms;

import org.veilcard.credentials.RefusedException;

/** The issuer's side of one issuance. It signs at most once. Close it, finished or not. */
public interface IssuanceSession extends AutoCloseable {
  /**
   * Answers the holder's next message.
   *
   * @throws RefusedException if the message is malformed, out of turn, or has a wrong proof
   */
  byte[] answer(byte[] message);

  @Override
  default void close() {}
}
