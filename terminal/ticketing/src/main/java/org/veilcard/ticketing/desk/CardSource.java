package org.veilcard.ticketing.desk;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.veilcard.card.CardReader;
import org.veilcard.card.LinkCalibration;
import org.veilcard.card.Transport;
import org.veilcard.simulator.Platform;
import org.veilcard.simulator.SimulatedCard;
import org.veilcard.ticketing.Storage;

/** Where a desk finds cards. The desk closes what it is given. */
@FunctionalInterface
public interface CardSource {
  /**
   * Reaches the card that is meant for a rider.
   *
   * @param number counts the rider's cards from 1
   * @param isNew whether the card is yet to be made
   */
  Transport present(String rider, int number, boolean isNew) throws IOException;

  /** Simulated cards in a folder, which come from an endless stock of blanks. */
  static CardSource simulated(Path folder) {
    return (rider, number, isNew) -> {
      Path file = file(Storage.createFolder(folder), rider, number);
      return isNew && !Files.exists(file)
          ? SimulatedCard.create(file, Platform.JAVA_CARD)
          : SimulatedCard.open(file);
    };
  }

  /** The file of a simulated card. No rider's identifier has a plus sign. */
  static Path file(Path folder, String rider, int number) {
    return folder.resolve(rider + (number == 1 ? "" : "+" + number) + ".card");
  }

  /** Whatever card is on a reader, or is put there within {@code patience}. */
  static CardSource reader(CardReader reader, Duration patience) {
    return (rider, number, isNew) -> {
      if (!reader.awaitCard(patience)) {
        throw new IOException("No card was put on " + reader.name() + ".");
      }
      return reader.connect(LinkCalibration.NONE);
    };
  }
}
