package org.veilcard.cli.pilot;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.veilcard.card.CardReader;
import org.veilcard.card.LinkCalibration;
import org.veilcard.card.Transport;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.Subcommand;
import org.veilcard.credentials.RefusedException;
import org.veilcard.simulator.SimulatedCard;
import org.veilcard.ticketing.gate.GateFolder;
import org.veilcard.ticketing.gate.ReaderLoop;
import org.veilcard.ticketing.gate.TicketInspector;
import org.veilcard.ticketing.gate.TicketInspector.InspectionResult;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "inspect",
    description = "Say whether a card has a valid pass or a recent entry. It takes nothing.")
final class InspectCommand extends Subcommand {
  private static final Duration WAIT = Duration.ofMinutes(1);

  @Parameters(
      paramLabel = "GATE",
      description = "A folder from 'veilcard pilot gates add', for a station in the zone.")
  private Path folder;

  @ArgGroup(multiplicity = "1")
  private InspectedCards cards;

  @Option(
      names = "--within",
      paramLabel = "MINUTES",
      description = "For how long an entry counts as recent (${DEFAULT-VALUE}).")
  private int minutes = (int) TicketInspector.USUAL_JOURNEY.toMinutes();

  static final class InspectedCards {
    @Option(
        names = "--reader",
        paramLabel = "NAME",
        description = "Inspect each card on this PC/SC reader, until stopped.")
    private @Nullable String reader;

    @Option(
        names = "--card",
        paramLabel = "FILE",
        description = "Inspect one simulated card, and exit with 1 if it has no valid ticket.")
    private @Nullable Path file;
  }

  @Override
  protected void run() throws IOException {
    TicketInspector inspector =
        new TicketInspector(
            new GateFolder(folder), InstantSource.system(), Duration.ofMinutes(minutes));
    if (cards.file == null) {
      serve(inspector, CardReader.named(Objects.requireNonNull(cards.reader)));
      return;
    }
    InspectionResult result;
    try (SimulatedCard card = SimulatedCard.open(cards.file)) {
      result = inspector.inspect(io().traced(card));
    }
    io().result(json(result), result.message());
    if (!result.isValid()) {
      throw Failure.refused("The card has no ticket to travel on: " + result.message() + ".");
    }
  }

  private void serve(TicketInspector inspector, CardReader reader) throws IOException {
    io().note("Waiting for cards on " + reader.name() + ".");
    while (!Thread.interrupted()) {
      if (!reader.awaitCard(WAIT)) {
        continue;
      }
      try (Transport card = reader.connect(LinkCalibration.NONE)) {
        InspectionResult result = inspector.inspect(io().traced(card));
        io().out().println(io().json() ? json(result) : result.message());
        io().out().flush();
      } catch (IOException | RefusedException e) {
        io().note("Not inspected: " + e.getMessage());
      }
      ReaderLoop.awaitRemoval(reader);
    }
  }

  private static ObjectNode json(InspectionResult result) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("valid", result.isValid())
        .put("outcome", result.name().toLowerCase(Locale.ROOT));
  }
}
