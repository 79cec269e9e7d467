package org.veilcard.card.spi;

import java.io.IOException;
import java.util.Optional;

/** Looks after what a card needs to show that one credential is not revoked. */
public interface WitnessKeeper {
  /** Refuses a session that could store the credential, but not then its witness. */
  void requireAccess() throws IOException;

  /** Applies the revocations that the card has not seen, and returns how many those were. */
  int update() throws IOException;

  /** Tells whether the card's witness is for published revocations, if it has one to read. */
  Optional<Boolean> isPublished() throws IOException;
}
