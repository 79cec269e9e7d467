package org.veilcard.cli.common;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.veilcard.card.CardRefusedException;
import org.veilcard.credentials.RefusedException;
import org.veilcard.simulator.CardFileException;

/** Ends a command with an exit status, and a message that gives the cause and the next step. */
public final class Failure extends RuntimeException {
  /** A proof or request was refused. */
  public static final int REFUSED = 1;

  /** Bad usage or input. */
  public static final int USAGE = 2;

  /** The card or the reader failed. */
  public static final int CARD = 3;

  private static final long serialVersionUID = 1;

  private final int status;

  private Failure(int status, @Nullable String message, @Nullable Throwable cause) {
    super(Objects.requireNonNullElse(message, String.valueOf(cause)), cause);
    this.status = status;
  }

  public static Failure refused(String message) {
    return new Failure(REFUSED, message, null);
  }

  public static Failure usage(String message) {
    return new Failure(USAGE, message, null);
  }

  public static Failure card(String message) {
    return new Failure(CARD, message, null);
  }

  /** Gives an exception from the libraries its exit status. */
  public static Failure of(Throwable e) {
    if (e instanceof Failure failure) {
      return failure;
    }
    if (e instanceof UncheckedIOException wrapped) {
      return of(Objects.requireNonNull(wrapped.getCause()));
    }
    if (e instanceof CardRefusedException refusal) {
      boolean wrongCard = refusal.reason() == CardRefusedException.Reason.NO_APPLICATION;
      return new Failure(wrongCard ? CARD : REFUSED, e.getMessage(), e);
    }
    if (e instanceof RefusedException) {
      return new Failure(REFUSED, e.getMessage(), e);
    }
    if (e instanceof IllegalArgumentException || e instanceof CardFileException) {
      return new Failure(USAGE, e.getMessage(), e);
    }
    if (e instanceof FileSystemException problem) {
      return new Failure(USAGE, describe(problem), e);
    }
    if (e instanceof IOException) {
      return new Failure(CARD, e.getMessage(), e);
    }
    return new Failure(CARD, "Unexpected fault: " + e + "\nAdd --debug for a stack trace.", e);
  }

  public int status() {
    return status;
  }

  /** This failure, with a second line of advice. */
  public Failure followedBy(String advice) {
    return new Failure(status, getMessage() + "\n" + advice, this);
  }

  private static String describe(FileSystemException e) {
    if (e instanceof NoSuchFileException) {
      return e.getFile() + " does not exist. Check the path.";
    }
    if (e instanceof FileAlreadyExistsException) {
      return e.getFile() + " already exists. Choose another name.";
    }
    if (e instanceof AccessDeniedException) {
      return "No permission to use " + e.getFile() + ". Check its owner and mode.";
    }
    return "Cannot use " + e.getMessage() + ". Check the path.";
  }
}
