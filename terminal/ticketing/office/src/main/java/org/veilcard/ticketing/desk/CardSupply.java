package org.veilcard.ticketing.desk;

import java.io.IOException;
import java.time.Duration;
import org.veilcard.card.CardReader;
import org.veilcard.card.LinkCalibration;
import org.veilcard.card.Transport;

/** Where a desk finds cards. The desk closes what it is given. */
@FunctionalInterface
public interface CardSupply {
  /**
   * Reaches the card that is meant for a rider.
   *
   * @param number counts the rider's cards from 1
   * @param isNew whether the card is yet to be made
   */
  Transport present(String rider, int number, boolean isNew) throws IOException;

  /** Whatever card is on a reader, or is put there within {@code patience}. */
  static CardSupply reader(CardReader reader, Duration patience) {
    return (rider, number, isNew) -> {
      if (!reader.awaitCard(patience)) {
        throw new IOException("No card was put on " + reader.name() + ".");
      }
      return reader.connect(LinkCalibration.NONE);
    };
  }
}
