package org.veilcard.credentials;

/** A value, name or file cannot be used. The message names the cause, and is fit to show a user. */
public final class BadInputException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  public BadInputException(String message) {
    super(message);
  }

  public BadInputException(String message, Throwable cause) {
    super(message, cause);
  }
}
