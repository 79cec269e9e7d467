package org.veilcard.cli.pilot;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.veilcard.card.CardReader;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.Io;
import org.veilcard.ticketing.desk.CardSupply;
import org.veilcard.ticketing.desk.Desk;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.simulation.SimulatedCardFolder;
import picocli.CommandLine.Option;

/** Where a desk finds its cards, and how far it tops them up. */
final class DeskOptions {
  private static final int MAX_SHOWINGS = 200;

  @Option(
      names = "--reader",
      paramLabel = "NAME",
      description = "The desk's PC/SC reader; part of the name will do.")
  private @Nullable String reader;

  @Option(
      names = "--cards",
      paramLabel = "FOLDER",
      description = "Use simulated cards, kept here as RIDER.card.")
  private @Nullable Path cards;

  @Option(
      names = "--showings",
      paramLabel = "N",
      description =
          "Quick taps to prepare for a pass: by default 30 if it needs them, and otherwise none.")
  private @Nullable Integer showings;

  boolean given() {
    return reader != null || cards != null;
  }

  Optional<CardReader> reader() throws IOException {
    return reader == null ? Optional.empty() : Optional.of(CardReader.named(reader));
  }

  /** A desk that waits for a card on its reader as long as {@code patience}. */
  Desk desk(Office office, Io io, Duration patience) throws IOException {
    if ((reader == null) == (cards == null)) {
      throw Failure.usage(
          "Give the desk one source of cards: --reader NAME, or --cards FOLDER for simulated ones.");
    }
    if (showings != null && (showings < 0 || showings > MAX_SHOWINGS)) {
      throw Failure.usage("--showings is 0 to " + MAX_SHOWINGS + ", not " + showings + ".");
    }
    CardSupply source =
        cards != null
            ? new SimulatedCardFolder(cards)
            : CardSupply.reader(reader().orElseThrow(), patience);
    return new Desk(
        office,
        (rider, number, isNew) -> io.traced(source.present(rider, number, isNew)),
        showings == null ? OptionalInt.empty() : OptionalInt.of(showings));
  }
}
