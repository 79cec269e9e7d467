package org.veilcard.ticketing.desk;

import java.io.IOException;
import org.veilcard.card.Card;
import org.veilcard.card.CardRefusedException;
import org.veilcard.card.HolderCode;
import org.veilcard.card.LossCode;
import org.veilcard.card.Transport;
import org.veilcard.credentials.RefusedException;
import org.veilcard.ticketing.PilotException;

/**
 * The codes with which a rider makes a card their own, on a reader that the operator does not run.
 * The first holder code has to go too: a gate that knew it could test cards for it.
 *
 * @param used whether a card is known to have them
 */
public record Claim(String lossCode, String holderCode, boolean used) {
  public static Claim generate() {
    return new Claim(LossCode.generate().text(), HolderCode.generate().text(), false);
  }

  /** Sets both codes. After an interruption, run it again with the same claim. */
  public Claim applyTo(Transport transport, HolderCode first, String pin) throws IOException {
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
      // A card takes one loss code for good, and that of a lost card would block its successor.
      if (used) {
        throw new PilotException(
            "These codes belong to another card. Choose a new file for this one.");
      }
      card.setLossCode(loss);
    } else if (!card.lossCodeHash().value().equals(loss.hash())) {
      throw new RefusedException(
          "The card already has another loss code. Unless you set it, whoever did can follow this card: hand it back.");
    }
    card.setHolderCode(own);
    return new Claim(lossCode, holderCode, true);
  }
}
