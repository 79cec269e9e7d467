package org.veilcard.credentials;

import java.util.function.Supplier;

/** A proof or request was understood and refused. The message says why. */
public class RefusedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public RefusedException(String message) {
    super(message);
  }

  public RefusedException(String message, Throwable cause) {
    super(message, cause);
  }

  /** Runs a check of another party's message, for which being malformed is a reason to refuse. */
  public static <T> T ifMalformed(String subject, Supplier<T> check) {
    try {
      return check.get();
    } catch (BadInputException e) {
      throw new RefusedException("The " + subject + " is malformed. " + e.getMessage(), e);
    }
  }
}
