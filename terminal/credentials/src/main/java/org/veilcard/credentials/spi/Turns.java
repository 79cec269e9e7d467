package org.veilcard.credentials.spi;

import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;

/**
 * A lock that all processes with one issuer key share. Some schemes are safe only while a single
 * issuance is open under a key.
 */
public interface Turns {
  /** For a key that lives in one process alone. */
  Turns NONE = () -> () -> {};

  /**
   * Waits until no other process has the turn. Within a process, only one caller at a time gets
   * here for each key.
   *
   * @return what ends the turn; any thread may close it
   */
  Closeable take() throws IOException;

  /** Returns how long a holder may keep a turn. The default is generous, for a card at a desk. */
  default Duration limit() {
    return Duration.ofSeconds(30);
  }
}
