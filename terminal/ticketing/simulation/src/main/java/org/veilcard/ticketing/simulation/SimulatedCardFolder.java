package org.veilcard.ticketing.simulation;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.veilcard.card.Transport;
import org.veilcard.simulator.Platform;
import org.veilcard.simulator.SimulatedCard;
import org.veilcard.ticketing.PilotFiles;
import org.veilcard.ticketing.desk.CardSupply;

/** Simulated cards in a folder, which come from an endless stock of blanks. */
public record SimulatedCardFolder(Path folder) implements CardSupply {
  @Override
  public Transport present(String rider, int number, boolean isNew) throws IOException {
    PilotFiles.createFolder(folder);
    Path file = file(rider, number);
    return isNew && !Files.exists(file)
        ? SimulatedCard.create(file, Platform.JAVA_CARD)
        : SimulatedCard.open(file);
  }

  /** The file of a rider's card. No rider's identifier has a plus sign. */
  public Path file(String rider, int number) {
    return folder.resolve(rider + (number == 1 ? "" : "+" + number) + ".card");
  }
}
