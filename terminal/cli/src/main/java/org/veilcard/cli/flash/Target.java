package org.veilcard.cli.flash;

import java.io.IOException;
import java.util.Optional;
import org.veilcard.card.Card;
import org.veilcard.card.CardInfo;
import org.veilcard.card.CardRefusedException;
import org.veilcard.card.ReaderException;
import org.veilcard.card.wire.ApduLink;
import org.veilcard.card.wire.Commands;
import org.veilcard.cli.common.Connection;

/** The card that is being flashed. Each step connects afresh, and leaves the reader free for gp. */
interface Target {
  Connection connect() throws IOException;

  /** The state of our application, if the card has it. A mute card gets one reset first. */
  default Optional<CardInfo.State> application() throws IOException {
    try {
      return askApplication();
    } catch (ReaderException e) {
      if (e.reason() != ReaderException.Reason.FAILED
          && e.reason() != ReaderException.Reason.CARD_REMOVED) {
        throw e;
      }
      return askApplication();
    }
  }

  /** Resets the card, as closing any connection does, and returns whether it then answers. */
  default boolean revive() {
    try {
      connect().close();
      answersSelect();
      return true;
    } catch (IOException stillMute) {
      return false;
    }
  }

  private Optional<CardInfo.State> askApplication() throws IOException {
    try (Connection connection = connect()) {
      return Optional.of(Card.connect(connection).info().state());
    } catch (CardRefusedException e) {
      return switch (e.reason()) {
        case NO_APPLICATION -> Optional.empty();
        // It could not claim its memory, so it has never held anything.
        case FULL -> Optional.of(CardInfo.State.BLANK);
        default -> throw e;
      };
    }
  }

  /** Whether the card has our application in any version, even one that we cannot speak to. */
  default boolean answersSelect() throws IOException {
    try (Connection connection = connect()) {
      return new ApduLink(apdu -> connection.transmit(apdu).response())
          .exchange(Commands.SELECT)
          .ok();
    }
  }
}
