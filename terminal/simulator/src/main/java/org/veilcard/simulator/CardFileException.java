package org.veilcard.simulator;

import java.io.IOException;

/** A card file is missing, in use, damaged, too new or in the way. The file is left as it was. */
public final class CardFileException extends IOException {
  private static final long serialVersionUID = 1L;

  /** Takes a message that names the file, the cause and the next step. */
  public CardFileException(String message) {
    super(message);
  }
}
