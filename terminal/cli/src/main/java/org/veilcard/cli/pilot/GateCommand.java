package org.veilcard.cli.pilot;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.veilcard.card.CardReader;
import org.veilcard.card.LinkCalibration;
import org.veilcard.card.Transport;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.Subcommand;
import org.veilcard.cli.common.Text;
import org.veilcard.simulator.SimulatedCard;
import org.veilcard.ticketing.gate.FareGate;
import org.veilcard.ticketing.gate.GateFolder;
import org.veilcard.ticketing.sync.Outcome;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "gate",
    description = "Be a gate: wait on a reader, say open or why not, and sync when possible.")
final class GateCommand extends Subcommand {
  private static final Duration WAIT = Duration.ofMinutes(1);
  private static final long SYNC_SECONDS = 30;
  private static final String HOLD = "HOLD";

  @Parameters(paramLabel = "GATE", description = "The folder from 'veilcard pilot gates add'.")
  private Path folder;

  @ArgGroup(multiplicity = "1")
  private Mode mode;

  @Option(
      names = "--resend",
      description = "Send the last 30 days again, to an office restored from a backup.")
  private boolean resend;

  static final class Mode {
    @Option(
        names = "--reader",
        paramLabel = "NAME",
        description = "Serve this PC/SC reader until stopped.")
    private @Nullable String reader;

    @Option(
        names = "--card",
        paramLabel = "FILE",
        description = "Tap one simulated card, and exit with 1 if it is refused.")
    private @Nullable Path card;

    @Option(names = "--sync", description = "Only sync, once.")
    boolean sync;
  }

  @Option(
      names = "--cut-after",
      paramLabel = "N",
      description = "Tear the simulated tap after the card's Nth persistent write.")
  private int cutAfter;

  @Override
  protected void run() throws IOException, InterruptedException {
    try (FareGate gate = new FareGate(new GateFolder(folder), InstantSource.system())) {
      if (resend) {
        gate.journal().resendAll();
      }
      if (mode.reader != null) {
        serve(gate, CardReader.named(mode.reader));
      } else if (mode.card != null) {
        tapOnce(gate, mode.card);
      } else {
        long waiting = gate.journal().backlog();
        gate.sync();
        io().result(
                Map.of("sent", waiting), "Synced, and sent " + Text.count(waiting, "record") + ".");
      }
    }
  }

  private void tapOnce(FareGate gate, Path file) throws IOException {
    Syncer syncer = new Syncer(gate, io());
    Outcome outcome;
    try (SimulatedCard card = SimulatedCard.open(file)) {
      syncer.run();
      card.cutPowerAfter(cutAfter, false);
      outcome = tap(gate, card);
    }
    syncer.run();
    if (!outcome.opens()) {
      throw Failure.refused("The gate stays shut: " + outcome.message() + ".");
    }
  }

  private void serve(FareGate gate, CardReader reader) throws IOException, InterruptedException {
    ScheduledExecutorService background = Executors.newSingleThreadScheduledExecutor();
    try {
      var unused =
          background.scheduleWithFixedDelay(
              new Syncer(gate, io()), 0, SYNC_SECONDS, TimeUnit.SECONDS);
      io().note(
              "%s at %s waits on %s."
                  .formatted(gate.name(), Text.printable(gate.station().name()), reader.name()));
      while (!Thread.interrupted()) {
        if (reader.awaitCard(WAIT)) {
          tapFrom(gate, reader);
          awaitRemoval(reader);
        }
      }
    } finally {
      background.shutdownNow();
      background.awaitTermination(SYNC_SECONDS, TimeUnit.SECONDS);
    }
  }

  private void tapFrom(FareGate gate, CardReader reader) {
    try (Transport card = reader.connect(LinkCalibration.NONE)) {
      tap(gate, card);
    } catch (IOException e) {
      // The card left before its first command.
      say(Outcome.TORN.name(), false, Outcome.TORN.message());
    }
  }

  static void awaitRemoval(CardReader reader) throws IOException {
    boolean removed = false;
    while (!removed) {
      removed = reader.awaitRemoval(WAIT);
    }
  }

  private Outcome tap(FareGate gate, Transport card) {
    Outcome outcome =
        gate.tap(
            io().traced(card),
            () -> say("OPEN", true, "open"),
            () -> say(HOLD, false, "hold the card on the reader"));
    if (!outcome.opens()) {
      say(outcome.name(), false, outcome.message());
    }
    return outcome;
  }

  /** A barrier's controller reads these lines. They have no time, and nothing from the card. */
  private void say(String outcome, boolean open, String message) {
    ObjectNode json =
        JsonNodeFactory.instance
            .objectNode()
            .put("open", open)
            .put("outcome", outcome.toLowerCase(Locale.ROOT));
    if (mode.reader != null) {
      io().out().println(io().json() ? json.toString() : message);
      io().out().flush();
    } else if (outcome.equals(HOLD)) {
      io().print(message);
    } else {
      io().result(json, message);
    }
  }
}
