package org.veilcard.cli.common;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.veilcard.card.CardReader;
import org.veilcard.card.LinkCalibration;
import org.veilcard.card.ReaderTransport;
import org.veilcard.simulator.SimulatedCard;
import picocli.CommandLine.Option;

/** The options that name a card: a simulated one in a file, or the one in a reader. */
public final class CardOptions {
  @Option(names = "--card", paramLabel = "FILE", description = "A simulated card, kept in a file.")
  private @Nullable Path file;

  @Option(
      names = "--reader",
      paramLabel = "NAME",
      description = "The card in this PC/SC reader; part of the name will do.")
  private @Nullable String reader;

  @Option(
      names = "--cut-after",
      paramLabel = "N",
      description = "Cut a simulated card's power right after its Nth persistent write.")
  private @Nullable Integer cutAfter;

  @Option(
      names = "--wait",
      paramLabel = "SECONDS",
      description = "Wait this long for a card in the reader.")
  private int waitSeconds;

  @Option(names = "--short-apdus", description = "Use short APDUs, without trying a long one.")
  private boolean shortApdus;

  /** Whether a card was named at all. */
  public boolean given() {
    return file != null || reader != null;
  }

  /** The reader's name, if the card is to be in one. */
  public @Nullable String reader() {
    return reader;
  }

  /** Reaches the card, without selecting the application. */
  public Connection open(Io io) throws IOException {
    if (file != null && reader == null) {
      return openFile(io, file);
    }
    if (reader != null && file == null) {
      return openReader(io, reader);
    }
    throw Failure.usage("Name one card: --card FILE for a simulated one, or --reader NAME.");
  }

  /** Refuses a value of {@code --cut-after} that names no write. */
  public static void checkCut(@Nullable Integer cutAfter) {
    if (cutAfter != null && cutAfter < 1) {
      throw Failure.usage("--cut-after counts writes from 1, and cannot be " + cutAfter + ".");
    }
  }

  private Connection openFile(Io io, Path path) throws IOException {
    checkCut(cutAfter);
    SimulatedCard card = SimulatedCard.open(path);
    if (cutAfter != null) {
      card.cutPowerAfter(cutAfter, false);
    }
    return new Connection(card, io.traced(card));
  }

  private Connection openReader(Io io, String name) throws IOException {
    if (cutAfter != null) {
      throw Failure.usage("--cut-after works only with --card. Pull a physical card by hand.");
    }
    CardReader chosen = CardReader.named(name);
    if (waitSeconds > 0 && !chosen.hasCard()) {
      io.note("Waiting for a card in " + chosen.name() + "...");
      chosen.awaitCard(Duration.ofSeconds(waitSeconds));
    }
    ReaderTransport card = chosen.connect(LinkCalibration.NONE);
    if (shortApdus) {
      card.useShortApdus();
    }
    return new Connection(card, io.traced(card));
  }
}
