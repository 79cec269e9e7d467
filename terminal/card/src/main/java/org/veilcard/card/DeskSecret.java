package org.veilcard.card;

import org.veilcard.card.channel.Aes;
import org.veilcard.credentials.BadInputException;

/**
 * A 128-bit secret of one card, with which that card and a desk prove themselves to each other. It
 * is too long to guess, so unlike a PIN it has no tries to lose on the wrong card.
 */
public final class DeskSecret {
  private final byte[] key;

  private DeskSecret(byte[] key) {
    this.key = key;
  }

  /** A fresh random secret. */
  public static DeskSecret generate() {
    return new DeskSecret(Aes.randomBlock());
  }

  /**
   * The secret with these bytes, which must be unpredictable and differ from card to card.
   *
   * @throws BadInputException unless there are 16
   */
  public static DeskSecret of(byte[] key) {
    if (key.length != Aes.BLOCK) {
      throw new BadInputException("A desk secret has 16 bytes, not " + key.length + ".");
    }
    return new DeskSecret(key.clone());
  }

  /** The bytes to store. */
  public byte[] bytes() {
    return key.clone();
  }
}
