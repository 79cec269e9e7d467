package org.veilcard.credentials.internal;

import java.util.Map;

/** A scheme's private key. Thread-safe. */
public interface SigningKey {
  VerifyingKey verifyingKey();

  /** Returns the text of the files that only the owner may read, by name. */
  Map<String, String> files();

  /** Pairs this secret with a result of {@link VerifyingKey#derive}. */
  SigningKey derive(VerifyingKey derived);
}
