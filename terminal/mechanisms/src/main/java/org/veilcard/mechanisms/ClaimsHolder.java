package org.veilcard.mechanisms;

import java.util.Map;
import java.util.function.UnaryOperator;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.RefusedException;

/** Obtains and presents the credentials of one issuer. */
public interface ClaimsHolder {
  /**
   * Draws a fresh secret, has the claims signed together with it, and checks the result.
   *
   * @param issuer carries a message to {@link IssuanceSession#answer}, and its reply back
   * @return the credential, which holds the secret and must be kept private
   * @throws RefusedException if the issuer's replies do not give a valid credential
   */
  byte[] obtain(Map<String, String> claims, UnaryOperator<byte[]> issuer);

  /** Obtains a credential from an issuer in this process. */
  default byte[] obtainFrom(ClaimsIssuer issuer, Map<String, String> claims) {
    try (IssuanceSession session = issuer.begin(claims)) {
      return obtain(claims, session::answer);
    }
  }

  /**
   * Checks the issuer's signature on a credential, and returns all its claims.
   *
   * @throws RefusedException if the credential is damaged, or another issuer's
   */
  Map<String, String> check(byte[] credential);

  /**
   * Answers a query.
   *
   * @throws BadInputException if the credential cannot be read, or lacks a claim that is asked for
   */
  byte[] present(byte[] credential, ClaimQuery query);
}
