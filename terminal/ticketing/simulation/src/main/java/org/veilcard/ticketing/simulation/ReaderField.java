package org.veilcard.ticketing.simulation;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.veilcard.card.Exchange;
import org.veilcard.card.Transport;
import org.veilcard.simulator.SimulatedCard;

/** A card in a reader's field: adds up its modelled time, and may end in a mishap. */
final class ReaderField implements Transport {
  private static final int ACKNOWLEDGE = 0x56;

  /** Ways for an exchange to go wrong. */
  enum Mishap {
    NONE,
    COMMAND_LOST,
    REPLY_LOST,
    /** The card loses power in the middle of a persistent write. */
    POWER_CUT,
    /** The gate dies after the card has done the command. */
    GATE_CRASH,
    /** The gate dies after journalling the tap, before the barrier opens. */
    GATE_CRASH_AT_BARRIER
  }

  /** Unwinds a gate as its death would: nothing catches this, and nothing more is written. */
  static final class Crash extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final SimulatedCard card;
  private final Mishap mishap;
  private final int step;
  private int commands;
  private double milliseconds;
  private boolean acknowledging;
  private boolean broke;
  private boolean opened;
  private int stepsInDwell;
  private final List<Double> refillSteps = new ArrayList<>();

  /** The mishap comes at that command or, for a power cut, that write, counted from 1. */
  ReaderField(SimulatedCard card, Mishap mishap, int step) throws IOException {
    this.card = card;
    this.mishap = mishap;
    this.step = step;
    card.reset();
    card.cutPowerAfter(mishap == Mishap.POWER_CUT ? step : 0, true);
  }

  @Override
  public Exchange transmit(byte[] command) throws IOException {
    if (opened) {
      return dwell(command);
    }
    acknowledging = command[1] == ACKNOWLEDGE;
    Mishap due = ++commands == step ? mishap : Mishap.NONE;
    broke = true;
    if (due == Mishap.COMMAND_LOST) {
      throw leave();
    }
    Exchange exchange = card.transmit(command);
    milliseconds += exchange.timing().totalMs();
    if (due == Mishap.REPLY_LOST) {
      throw leave();
    }
    if (due == Mishap.GATE_CRASH) {
      throw new Crash();
    }
    broke = false;
    return exchange;
  }

  /** Leaving in the middle of a step loses that step, as if it had never been sent. */
  private Exchange dwell(byte[] command) throws IOException {
    if (refillSteps.size() == stepsInDwell) {
      throw leave();
    }
    Exchange exchange = card.transmit(command);
    refillSteps.add(exchange.timing().totalMs());
    return exchange;
  }

  private IOException leave() {
    card.pull();
    return new IOException("The card has left the field.");
  }

  /**
   * Called as the barrier is about to open. The card then stays for that many steps of a refill.
   */
  void barrierOpens(int steps) {
    if (mishap == Mishap.GATE_CRASH_AT_BARRIER) {
      broke = true;
      throw new Crash();
    }
    opened = true;
    stepsInDwell = broke ? 0 : steps;
    card.cutPowerAfter(0, false);
  }

  /** Whether the mishap came about: a short exchange may end before it is due. */
  boolean broke() {
    return broke;
  }

  boolean brokeInAcknowledgement() {
    return broke && acknowledging;
  }

  /** The time of each step that the card has done since the barrier opened. */
  List<Double> refillSteps() {
    return refillSteps;
  }

  /** Until the barrier opened, if it did. */
  double milliseconds() {
    return milliseconds;
  }

  @Override
  public boolean carriesExtendedLength() {
    return card.carriesExtendedLength();
  }

  /** The card stays with its owner. */
  @Override
  public void close() {}
}
