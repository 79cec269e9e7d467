package org.veilcard.conformance.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.veilcard.card.DeskKeys;
import org.veilcard.card.GateKeys;
import org.veilcard.card.Operator;
import org.veilcard.card.PublishedKeys;
import org.veilcard.conformance.fixture.PowerCuts;
import org.veilcard.credentials.BadInputException;
import org.veilcard.simulator.CardFileException;
import org.veilcard.simulator.Platform;
import org.veilcard.simulator.SimulatedCard;

/**
 * Spoils an operator's keys or a card file. The terminal may accept it or name its fault; any other
 * exception is a finding.
 */
final class FileFuzzer {
  private static final int LONGEST = 1 << 20;

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Sample(Path file, byte[] content, PowerCuts.Check reader) {}

  private final List<Sample> samples = new ArrayList<>();

  /** Writes the good files into an empty folder. */
  FileFuzzer(Path folder) throws IOException {
    Path operator = folder.resolve("operator");
    Operator.create(operator);
    addAll(
        operator,
        () -> {
          DeskKeys.read(operator).published();
          GateKeys.read(operator);
          PublishedKeys.read(operator);
        });
    Path card = folder.resolve("card");
    SimulatedCard.create(card, Platform.JAVA_CARD).close();
    add(card, () -> SimulatedCard.open(card).close());
  }

  /** Whether the terminal objected. */
  boolean run(Dice dice) throws IOException {
    Sample sample = dice.among(samples);
    byte[] content = sample.content();
    for (int faults = 1 + dice.below(2); faults > 0; faults--) {
      content = dice.spoil(content, LONGEST);
    }
    Files.write(sample.file(), content);
    try {
      sample.reader().run();
      return false;
    } catch (BadInputException | CardFileException e) {
      assertThat(e.getMessage()).isNotBlank();
      return true;
    } finally {
      Files.write(sample.file(), sample.content());
    }
  }

  private void addAll(Path folder, PowerCuts.Check reader) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.sorted().toList()) {
        add(file, reader);
      }
    }
  }

  private void add(Path file, PowerCuts.Check reader) throws IOException {
    samples.add(new Sample(file, Files.readAllBytes(file), reader));
  }
}
