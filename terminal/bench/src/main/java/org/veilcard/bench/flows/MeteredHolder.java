package org.veilcard.bench.flows;

import java.io.IOException;
import java.util.List;
import org.veilcard.card.Card;
import org.veilcard.card.Exchange;
import org.veilcard.card.Transport;
import org.veilcard.server.wallet.WalletUser;
import org.veilcard.simulator.Platform;
import org.veilcard.simulator.SimulatedCard;
import org.veilcard.simulator.meter.Chip;
import org.veilcard.simulator.meter.Cost;
import org.veilcard.simulator.meter.Meter;

/** Somebody who agrees to everything, with a simulated J3R180 whose work is added up. */
final class MeteredHolder implements WalletUser, Transport {
  private static final String PIN = "1234";

  private final SimulatedCard simulated = SimulatedCard.blank(Platform.JAVA_CARD);
  private Cost cost = Cost.ZERO;
  private double simulatorCpuMs;

  MeteredHolder() throws IOException {
    Card.connect(simulated).personalise(PIN, PIN);
  }

  /** Forgets the card's work so far. */
  void restart() {
    cost = Cost.ZERO;
    simulatorCpuMs = 0;
  }

  double cardMs() {
    return cost.totalMs();
  }

  double slowCardMs() {
    return new Meter(Chip.load(Chip.SLOW_J3R180), simulated.meter().link()).repriceMs(cost);
  }

  /** What simulating the card cost this computer, which is no part of any party's time. */
  double simulatorCpuMs() {
    return simulatorCpuMs;
  }

  @Override
  public Card card() throws IOException {
    Card card = Card.connect(this);
    card.verifyPin(PIN);
    return card;
  }

  @Override
  public boolean agrees(String question, List<String> details) {
    return true;
  }

  @Override
  public String transactionCode() throws IOException {
    throw new IOException("The benchmark's offers have no transaction code.");
  }

  @Override
  public Exchange transmit(byte[] command) throws IOException {
    double before = CpuTimes.ofThisThreadMs();
    Exchange exchange = simulated.transmit(command);
    cost = cost.plus(simulated.lastCost());
    simulatorCpuMs += CpuTimes.ofThisThreadMs() - before;
    return exchange;
  }

  @Override
  public boolean carriesExtendedLength() {
    return simulated.carriesExtendedLength();
  }

  @Override
  public void close() throws IOException {
    simulated.close();
  }
}
