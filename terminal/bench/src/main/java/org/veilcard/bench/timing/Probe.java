package org.veilcard.bench.timing;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.veilcard.card.Card;
import org.veilcard.card.Exchange;
import org.veilcard.card.GateKeys;
import org.veilcard.card.GateSession;
import org.veilcard.card.LinkCalibration;
import org.veilcard.card.ReaderTransport;
import org.veilcard.card.Transport;
import org.veilcard.simulator.SimulatedCard;
import org.veilcard.simulator.meter.Cost;

/** Stands between the terminal and a card, and keeps account of the exchanges that pass. */
public final class Probe implements Transport {
  private final List<Sample.Apdu> apdus = new ArrayList<>();
  private final UnaryOperator<Transport> tracer;
  private Transport source;
  private Transport connection;
  private Cost cost = Cost.ZERO;
  private long writes;
  private double selectMs;

  Probe(Transport source, UnaryOperator<Transport> tracer) {
    this.tracer = tracer;
    this.source = source;
    connection = tracer.apply(source);
  }

  /** Starts a session, as when the card has just been presented. */
  Card present() throws IOException {
    reset();
    Card card = Card.connect(this);
    selectMs = card.selection().timing().totalMs();
    restart();
    return card;
  }

  /** Starts a tap. Greeting the card counts as part of selecting it. */
  GateSession presentAtGate(GateKeys keys) throws IOException {
    reset();
    GateSession gate = GateSession.open(this, keys);
    selectMs = gate.takeTranscript().timing().totalMs();
    restart();
    return gate;
  }

  private void reset() throws IOException {
    if (source instanceof SimulatedCard simulated) {
      simulated.reset();
    }
  }

  /** Goes on with a new connection, after the last one broke. */
  void reconnect(Transport replacement) {
    source = replacement;
    connection = tracer.apply(replacement);
  }

  /** Measures a reader's link, so that later times can be split into computation and transfer. */
  void calibrateLink(int rounds) throws IOException {
    if (source instanceof ReaderTransport reader) {
      reader.setCalibration(LinkCalibration.measure(connection, rounds));
    }
  }

  /** Forgets the exchanges so far. */
  void restart() {
    apdus.clear();
    cost = Cost.ZERO;
    writes = 0;
  }

  /** The exchanges since the last {@link #restart}. */
  Sample sample() {
    return new Sample(List.copyOf(apdus), selectMs, cost, writes);
  }

  @Override
  public Exchange transmit(byte[] command) throws IOException {
    Exchange exchange;
    if (source instanceof SimulatedCard simulated) {
      long before = simulated.machine().persistentWrites();
      exchange = connection.transmit(command);
      writes += simulated.machine().persistentWrites() - before;
      cost = cost.plus(simulated.lastCost());
    } else {
      exchange = connection.transmit(command);
    }
    apdus.add(Sample.Apdu.of(exchange));
    return exchange;
  }

  @Override
  public boolean carriesExtendedLength() {
    return connection.carriesExtendedLength();
  }

  @Override
  public void close() throws IOException {
    connection.close();
  }
}
