package org.veilcard.ticketing.simulation;

import java.io.IOException;
import java.util.Set;
import org.veilcard.card.Exchange;
import org.veilcard.card.Transport;
import org.veilcard.card.wire.Instruction;
import org.veilcard.simulator.SimulatedCard;

/** A card in a reader's field: adds up its modelled time, and may end in a mishap. */
final class ReaderField implements Transport {
  private static final Set<Integer> ACKNOWLEDGEMENTS =
      Set.of(Instruction.ACKNOWLEDGE.ins(), Instruction.RECEIPT.ins());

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
  private int writesInDwell;
  private double refillMs;
  private boolean refilled;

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
    acknowledging = ACKNOWLEDGEMENTS.contains(Byte.toUnsignedInt(command[1]));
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

  /** A card that leaves during its refill is as its last write has left it. */
  private Exchange dwell(byte[] command) throws IOException {
    if (writesInDwell == 0) {
      throw leave();
    }
    card.cutPowerAfter(writesInDwell, false);
    try {
      Exchange exchange = card.transmit(command);
      refillMs = exchange.timing().totalMs();
      refilled = true;
      return exchange;
    } catch (IOException left) {
      refillMs = card.meter().endExchange(command, new byte[0]).totalMs();
      throw left;
    }
  }

  private IOException leave() {
    card.pull();
    return new IOException("The card has left the field.");
  }

  /** Called as the barrier is about to open. The card then stays for that many more writes. */
  void barrierOpens(int writes) {
    if (mishap == Mishap.GATE_CRASH_AT_BARRIER) {
      broke = true;
      throw new Crash();
    }
    opened = true;
    writesInDwell = broke ? 0 : writes;
  }

  /** Whether the mishap came about: a short exchange may end before it is due. */
  boolean broke() {
    return broke;
  }

  boolean brokeInAcknowledgement() {
    return broke && acknowledging;
  }

  /** For how long the card has worked since the barrier opened. */
  double refillMs() {
    return refillMs;
  }

  /** Whether it has done all that it would. */
  boolean refilled() {
    return refilled;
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
