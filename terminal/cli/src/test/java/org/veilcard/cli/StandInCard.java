package org.veilcard.cli;

import java.io.IOException;
import org.veilcard.card.Exchange;
import org.veilcard.card.Timing;
import org.veilcard.card.Transport;

/** A card whose every answer a test gives. */
public interface StandInCard extends Transport {
  byte[] answer(byte[] command) throws IOException;

  @Override
  default Exchange transmit(byte[] command) throws IOException {
    return new Exchange(command, answer(command), new Timing(Timing.Basis.SIMULATOR, 0, 0));
  }

  @Override
  default boolean carriesExtendedLength() {
    return false;
  }

  @Override
  default void close() {}
}
