package org.veilcard.cli.pilot;

import java.io.IOException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.veilcard.card.CardReader;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.Subcommand;
import org.veilcard.cli.common.Text;
import org.veilcard.simulator.SimulatedCard;
import org.veilcard.ticketing.gate.FareGate;
import org.veilcard.ticketing.gate.GateFolder;
import org.veilcard.ticketing.gate.GateSignal;
import org.veilcard.ticketing.gate.ReaderLoop;
import org.veilcard.ticketing.gate.Syncer;
import org.veilcard.ticketing.sync.Outcome;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "gate",
    description = "Be a gate: wait on a reader, say open or why not, and sync when possible.")
final class GateCommand extends Subcommand {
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
        new ReaderLoop(gate, CardReader.named(mode.reader), this::printLine, io()::note)
            .run(io()::traced);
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
    Syncer syncer = new Syncer(gate, io()::note);
    Outcome outcome;
    try (SimulatedCard card = SimulatedCard.open(file)) {
      syncer.run();
      card.cutPowerAfter(cutAfter, false);
      outcome = GateSignal.tap(gate, io().traced(card), this::printResult);
    }
    syncer.run();
    if (!outcome.opens()) {
      throw Failure.refused("The gate stays shut: " + outcome.message() + ".");
    }
  }

  private void printLine(GateSignal signal) {
    io().out().println(signal.line(io().json()));
    io().out().flush();
  }

  /** A single tap has one result, which a request to hold the card is not. */
  private void printResult(GateSignal signal) {
    if (signal.equals(GateSignal.HOLD)) {
      io().print(signal.message());
    } else {
      io().result(signal.toJson(), signal.message());
    }
  }
}
