package org.veilcard.credentials.internal;

import java.nio.file.Path;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Progress;

/**
 * The seam behind which a scheme lives, with {@link VerifyingKey} and {@link SigningKey}. Issuance
 * is left out, since each scheme has its own messages: the card's driver for a scheme calls that
 * scheme's key class.
 */
public interface SchemeProvider {
  /** Throws {@code BadInputException} if this scheme cannot carry the type. */
  void checkType(CredentialType type);

  SigningKey generate(CredentialType type, Progress progress);

  /** Returns the published demo key, which is the same in every run. */
  SigningKey demo(CredentialType type);

  /** Reads what {@link VerifyingKey#files} wrote. */
  VerifyingKey readPublicKey(CredentialType type, Path folder);

  /** Returns the bytes that come before the UTF-8 in a text attribute's value. */
  byte[] textPrefix();
}
