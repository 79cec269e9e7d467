package org.veilcard.bench.calibration;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.veilcard.card.Exchange;
import org.veilcard.card.Timing;
import org.veilcard.card.Transport;
import org.veilcard.simulator.CalibrationApplication;

/** The calibration application on one card, and the commands that it has to get through. */
final class Subject {
  private static final int DONE = 0x9000;
  private static final int LACKING = 0x6A81;

  private final Transport card;
  private @Nullable Operands loaded;

  /** Selects the application. */
  Subject(Transport card) throws IOException {
    this.card = card;
    int status = status(card.transmit(CalibrationApplication.select()));
    if (status != DONE && (status & 0xFF00) != 0x6100) {
      throw new IOException(
          "The card has no calibration application (%04X). Install it with".formatted(status)
              + " 'veilcard flash --profile calibration'.");
    }
  }

  /**
   * Loads the operands and tries the experiment, which also has the card build its keys.
   *
   * @return false if the chip lacks the operation
   */
  boolean setUp(Experiment experiment) throws IOException {
    if (!experiment.operands().equals(loaded)) {
      for (byte[] command : experiment.operands().loadCommands()) {
        require(card.transmit(command), experiment);
      }
      loaded = experiment.operands();
    }
    Exchange trial = card.transmit(experiment.command().apply(Calibration.FEWEST_REPETITIONS));
    if (status(trial) == LACKING) {
      return false;
    }
    require(trial, experiment);
    return true;
  }

  /** Runs an experiment that has been set up. */
  Timing run(Experiment experiment, int count) throws IOException {
    return require(card.transmit(experiment.command().apply(count)), experiment).timing();
  }

  private static Exchange require(Exchange exchange, Experiment experiment) throws IOException {
    int status = status(exchange);
    if (status != DONE && (status & 0xFF00) != 0x6100) {
      throw new IOException(
          "The calibration application answered %04X while timing %s. Install it afresh from this version."
              .formatted(status, experiment.terms().get(0)));
    }
    return exchange;
  }

  private static int status(Exchange exchange) {
    byte[] response = exchange.response();
    return response.length < 2 ? 0 : ByteBuffer.wrap(response).getChar(response.length - 2);
  }
}
