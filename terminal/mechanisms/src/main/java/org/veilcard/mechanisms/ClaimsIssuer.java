package org.veilcard.mechanisms;

import java.util.Map;
import org.veilcard.credentials.BadInputException;

/** Signs claims under one secret key. */
public interface ClaimsIssuer {
  /**
   * Starts to issue one credential.
   *
   * @throws BadInputException if the claims are past a limit, or their number does not fit the key
   */
  IssuanceSession begin(Map<String, String> claims);
}
