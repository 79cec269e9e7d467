package org.veilcard.card;

import org.veilcard.card.channel.Aes;
import org.veilcard.card.channel.CodeText;
import org.veilcard.credentials.BadInputException;

/** The secret with which a holder reaches an operator's card from any reader. */
public final class HolderCode {
  private final byte[] key;

  private HolderCode(byte[] key) {
    this.key = key;
  }

  /** A fresh random code. */
  public static HolderCode generate() {
    return new HolderCode(Aes.randomBlock());
  }

  /**
   * Reads a code as a person typed it.
   *
   * @throws BadInputException if its length or its check symbols are wrong
   */
  public static HolderCode parse(String text) {
    return new HolderCode(CodeText.HOLDER.parse(text));
  }

  /** The code as it is printed for the holder: seven groups of four letters and digits. */
  public String text() {
    return CodeText.HOLDER.format(key);
  }

  byte[] key() {
    return key;
  }
}
