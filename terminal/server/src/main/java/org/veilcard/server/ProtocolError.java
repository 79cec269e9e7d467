package org.veilcard.server;

import org.veilcard.credentials.RefusedException;

/** A wallet's request is refused with an error code of OAuth or OpenID4VC. */
public final class ProtocolError extends RefusedException {
  /** The code for an access token that is unknown, used or expired. */
  public static final String INVALID_TOKEN = "invalid_token";

  private static final long serialVersionUID = 1;

  private final String code;

  /** Takes the value of {@code error}, and of {@code error_description}. */
  public ProtocolError(String code, String description) {
    super(description);
    this.code = code;
  }

  public String code() {
    return code;
  }
}
