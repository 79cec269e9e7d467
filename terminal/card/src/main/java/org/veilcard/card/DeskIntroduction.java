package org.veilcard.card;

import java.io.IOException;
import java.util.Arrays;
import org.veilcard.card.CardRefusedException.Reason;
import org.veilcard.card.channel.KeyExchange;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.Redaction;
import org.veilcard.card.wire.StatusWord;
import org.veilcard.card.wire.WireCommand;

/**
 * A desk's channel before the card has proved a secret of its own. Any stolen gate or broken card
 * has what it takes to get this far, so no PIN or key may be sent yet.
 */
final class DeskIntroduction {
  private static final int WITH_DESK_SECRET = 0;
  private static final int PIN_BYTES = 8;

  private final SelectedCard session;

  DeskIntroduction(SelectedCard session) {
    this.session = session;
  }

  /** Has desk and card prove the card's desk secret to each other. */
  void prove(DeskSecret secret) throws IOException {
    requireCardSecrets(session.info());
    session.switchChannel(WITH_DESK_SECRET, session.channel().strengthenedBy(secret.bytes()));
  }

  /**
   * Proves the PIN that a command starts with, and refuses any other command that is not safe or
   * has no chance.
   *
   * @return whether the command must still be sent
   */
  boolean precede(WireCommand command) throws IOException {
    if (Redaction.carriesSecret(command.ins())) {
      requireCardSecrets(session.info());
    }
    if (Instruction.VERIFY.matches(command)
        || Instruction.CHANGE_PIN.matches(command)
        || Instruction.UNBLOCK.matches(command)) {
      int which = Refusals.pinOf(command);
      KeyExchange exchange = new KeyExchange(which, Arrays.copyOf(command.data(), PIN_BYTES));
      session.switchChannel(which, exchange.establish(session.call(exchange.command())));
      return !Instruction.VERIFY.matches(command);
    }
    if (session.info().features().contains(CardInfo.Feature.CARD_SECRETS)
        && !Instruction.EXCHANGE.matches(command)
        && !Instruction.DESCRIBE.matches(command)) {
      throw new CardRefusedException(
          Reason.NOT_ALLOWED,
          StatusWord.NOT_ALLOWED,
          "The card serves a desk only after that has proved a secret of this card.",
          "Give the user PIN or the admin PIN first, or open the desk with the card's desk secret.");
    }
    return true;
  }

  /** An imitation could claim to be an old card, to be spared the proof or the encryption. */
  static void requireCardSecrets(CardInfo card) {
    if (!card.features().contains(CardInfo.Feature.CARD_SECRETS)) {
      throw new CardRefusedException(
          Reason.OUTDATED_CARD,
          StatusWord.UNSUPPORTED,
          "The card's application is too old to take PINs and keys from a desk safely.",
          "Reflash the card.");
    }
  }
}
