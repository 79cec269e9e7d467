package org.veilcard.cli.flash;

import org.veilcard.card.Transport;
import org.veilcard.cli.common.Connection;
import org.veilcard.cli.common.Io;

/** A reader that answers to any name, with a card that stays in it. */
record OneReader(Transport card) implements FlashCommand.Readers {
  @Override
  public String fullName(String name) {
    return "Desk Reader 0";
  }

  @Override
  public Connection connect(String name, Io io) {
    return new Connection(card, card);
  }
}
