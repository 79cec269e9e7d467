package org.veilcard.ticketing;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.veilcard.card.Exchange;
import org.veilcard.card.Transport;
import org.veilcard.simulator.SimulatedCard;

/** A freshly presented card, whose exchanges a test can read and break. */
public final class Wire implements Transport {
  public final List<Exchange> exchanges = new ArrayList<>();
  private final SimulatedCard card;
  private int lostCommand;
  private int lostReply;
  private Predicate<byte[]> isLost = command -> false;

  Wire(SimulatedCard card) throws IOException {
    this.card = card;
    card.reset();
    card.cutPowerAfter(0, false);
  }

  /** Counted from 1. */
  public Wire losingCommand(int number) {
    lostCommand = number;
    return this;
  }

  public Wire losingCommands(Predicate<byte[]> which) {
    isLost = which;
    return this;
  }

  public Wire losingReply(int number) {
    lostReply = number;
    return this;
  }

  public Wire cutAfterWrite(int number) {
    card.cutPowerAfter(number, true);
    return this;
  }

  @Override
  public Exchange transmit(byte[] command) throws IOException {
    if (exchanges.size() + 1 == lostCommand || isLost.test(command)) {
      throw new IOException("The command was lost.");
    }
    Exchange exchange = card.transmit(command);
    exchanges.add(exchange);
    if (exchanges.size() == lostReply) {
      throw new IOException("The reply was lost.");
    }
    return exchange;
  }

  @Override
  public boolean carriesExtendedLength() {
    return card.carriesExtendedLength();
  }

  @Override
  public void close() {}
}
