package org.veilcard.card;

import org.veilcard.card.channel.Aes;
import org.veilcard.card.channel.CodeText;
import org.veilcard.credentials.BadInputException;

/**
 * The secret that a holder reveals to have a lost card refused. Whoever knows it can recognise the
 * card's taps, so the operator keeps only its hash until then.
 */
public final class LossCode {
  private final byte[] key;

  private LossCode(byte[] key) {
    this.key = key;
  }

  /** A fresh random code. */
  public static LossCode generate() {
    return new LossCode(Aes.randomBlock());
  }

  /**
   * Reads a code as a person typed it.
   *
   * @throws BadInputException if its length or its check symbols are wrong
   */
  public static LossCode parse(String text) {
    return new LossCode(CodeText.LOSS.parse(text));
  }

  /** The code as the holder writes it down: seven groups of four letters and digits. */
  public String text() {
    return CodeText.LOSS.format(key);
  }

  /** Its SHA-256 in hexadecimal, as {@link Card#lossCodeHash} gives it. */
  public String hash() {
    return Fingerprint.of(key);
  }

  byte[] key() {
    return key;
  }
}
