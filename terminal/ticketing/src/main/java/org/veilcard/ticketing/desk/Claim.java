package org.veilcard.ticketing.desk;

import java.io.IOException;
import org.veilcard.card.Card;
import org.veilcard.card.CardRefusedException;
import org.veilcard.card.HolderCode;
import org.veilcard.card.LossCode;
import org.veilcard.card.Transport;
import org.veilcard.credentials.RefusedException;

/**
 * The codes with which a rider makes a card their own, on a reader that the operator does not run.
 * The first holder code has to go too: a gate that knew it could test cards for it.
 */
public record Claim(String lossCode, String holderCode) {
  public static Claim generate() {
    return new Claim(LossCode.generate().text(), HolderCode.generate().text());
  }

  /** Sets both codes. After an interruption, run it again with the same claim. */
  public void applyTo(Transport transport, HolderCode first, String pin) throws IOException {
    HolderCode own = HolderCode.parse(holderCode);
    LossCode loss = LossCode.parse(lossCode);
    Card card = Card.connect(transport);
    try {
      card.openHolder(first);
    } catch (CardRefusedException e) {
      card.openHolder(own);
    }
    card.verifyPin(pin);
    if (!card.status().value().lossCodeSet()) {
      card.setLossCode(loss);
    } else if (!card.lossCodeHash().value().equals(loss.hash())) {
      throw new RefusedException(
          "The card already has another loss code. Unless you set it, whoever did can follow this card: hand it back.");
    }
    card.setHolderCode(own);
  }
}
