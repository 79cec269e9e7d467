package org.veilcard.conformance.differential;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.veilcard.card.wire.FieldWriter;
import org.veilcard.simulator.CardSpec;
import org.veilcard.simulator.Platform;
import org.veilcard.simulator.SimulatedCard;

/**
 * Records the starting states and seeds of {@code card-multos/test/fuzz/fuzz.c}; its Makefile runs
 * this. The fuzzer repeats the card's randomness, so recorded issuances stay valid there.
 */
public final class FuzzSeeds {
  private static final int STATES = 8;
  private static final int SEEDS_PER_STATE = 16;
  private static final int STEPS = 6;

  private final Path folder;

  private FuzzSeeds(Path folder) {
    this.folder = folder;
  }

  /** Takes the fuzzer's folder. */
  public static void main(String[] args) throws IOException {
    new FuzzSeeds(Path.of(args[0])).write();
  }

  private void write() throws IOException {
    Files.createDirectories(folder.resolve("states"));
    Files.createDirectories(folder.resolve("seeds"));
    for (int state = 1; state <= STATES; state++) {
      try (SimulatedCard card = SimulatedCard.blank(CardSpec.of(Platform.MULTOS))) {
        Terminal terminal = connect(card);
        new Script(terminal, state).setUp();
        byte[] setUp = terminal.takeRecords();
        Files.write(folder.resolve("states/" + state), setUp);
        writeSeed("setup-" + state, 0, setUp);
        for (int i = 0; i < SEEDS_PER_STATE; i++) {
          writeUse(card, state, state + i * STATES);
        }
      }
    }
  }

  private void writeUse(SimulatedCard original, int state, int seed) throws IOException {
    try (SimulatedCard card = original.copy()) {
      Terminal terminal = connect(card);
      new Script(terminal, seed).run(STEPS);
      writeSeed("use-" + seed, state, terminal.takeRecords());
    }
  }

  private static Terminal connect(SimulatedCard card) throws IOException {
    card.machine().seedRandom(0);
    Terminal terminal = new Terminal(card);
    terminal.select();
    return terminal;
  }

  private void writeSeed(String name, int state, byte[] records) throws IOException {
    if (records.length == 0) {
      throw new IllegalStateException("The script of " + name + " sent nothing.");
    }
    Files.write(
        folder.resolve("seeds/" + name),
        new FieldWriter().number(state, 1).bytes(records).toBytes());
  }
}
