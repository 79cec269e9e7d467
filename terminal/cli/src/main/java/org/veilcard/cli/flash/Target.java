package org.veilcard.cli.flash;

import java.io.IOException;
import java.util.Optional;
import org.veilcard.card.Card;
import org.veilcard.card.CardInfo;
import org.veilcard.card.CardRefusedException;
import org.veilcard.card.wire.ApduLink;
import org.veilcard.card.wire.Commands;
import org.veilcard.cli.common.Connection;

/** The card that is being flashed. Each step connects afresh, and leaves the reader free for gp. */
interface Target {
  Connection connect() throws IOException;

  /** The state of our application, if the card has it. */
  default Optional<CardInfo.State> application() throws IOException {
    try (Connection connection = connect()) {
      return Optional.of(Card.connect(connection).info().state());
    } catch (CardRefusedException e) {
      if (e.reason() == CardRefusedException.Reason.NO_APPLICATION) {
        return Optional.empty();
      }
      throw e;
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
