package org.veilcard.credentials;

import java.math.BigInteger;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.veilcard.credentials.spi.Turns;

/** A scheme's private key. Thread-safe; see {@link SchemeProvider}. */
public interface SigningKey {
  VerifyingKey verifyingKey();

  /** Returns the text of the files that only the owner may read, by name. */
  Map<String, String> files();

  /** Pairs this secret with a result of {@link VerifyingKey#derive}. */
  SigningKey derive(VerifyingKey derived);

  /** Starts the issuer's side of one issuance. */
  Signer begin(IssuanceTerms terms);

  /** Returns this key with other {@link Turns}, if its issuances must not overlap. */
  default SigningKey takingTurnsThrough(Turns turns) {
    return this;
  }

  /** Returns the issuer's record of revocation handles, if the type is revocable. */
  default Optional<Handles> handles() {
    return Optional.empty();
  }

  /** The value of a credential's attribute {@code handle}, and the name to revoke it by. */
  record Handle(String reference, BigInteger number) {}

  /** The private record of which handle went out under which reference. */
  interface Handles {
    /** Returns a reference's handle, so that an issuance can be repeated, or records a new one. */
    Handle enter(Optional<String> reference);

    /** Revokes a reference's handle, and returns false if it already was. */
    boolean revoke(String reference);

    /** Returns each reference, oldest first, and whether it is revoked. */
    Map<String, Boolean> references();

    /** Has {@code writer} make a folder while nothing changes. A record in memory moves there. */
    void save(Path folder, Runnable writer);
  }
}
