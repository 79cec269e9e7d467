package org.veilcard.ticketing;

/** Input that the pilot cannot use, or a request that it refuses. The message is for the user. */
public final class PilotException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  public PilotException(String message) {
    super(message);
  }

  public PilotException(String message, Throwable cause) {
    super(message, cause);
  }
}
