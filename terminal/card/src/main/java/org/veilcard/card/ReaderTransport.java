package org.veilcard.card;

import java.util.Arrays;
import java.util.HexFormat;
import org.veilcard.card.LinkMemory.Extended;
import org.veilcard.card.wire.Commands;
import org.veilcard.card.wire.FieldWriter;
import org.veilcard.card.wire.MalformedReplyException;
import org.veilcard.card.wire.SimulatorAtr;
import org.veilcard.credentials.RefusedException;

/**
 * A card in a PC/SC reader, which no other program can reach until {@link #close}. Each exchange is
 * one APDU on the wire, with a clock around it.
 *
 * <p>Many readers carry only short APDUs, and PC/SC does not say which. So when a reader first
 * selects Veilcard on a kind of card, it tries one long command and selects again. These two
 * exchanges are in no trace and no time.
 */
public final class ReaderTransport implements Transport {
  private static final int FIRST_COMMAND_TRIES = 5;
  private static final int SHORT_RESPONSE = 256 + 2;

  /**
   * The first part of a chained DESCRIBE, longer than any short APDU. A card answers 9000 in every
   * state, and acts on nothing before the chain's end, which never comes.
   */
  private static final byte[] LONG_COMMAND =
      HexFormat.of().parseHex("90CA0000000118" + "00".repeat(0x118) + "0000");

  /** Takes the card afresh. */
  interface Grip {
    HeldCard take() throws ReaderException;
  }

  private final Grip again;
  private final String protocol;
  private final byte[] atr;
  private final LinkMemory memory;
  private HeldCard card;
  private LinkCalibration calibration;
  private boolean shortOnly;
  private boolean begun;

  ReaderTransport(HeldCard card, Grip again, LinkMemory memory, LinkCalibration calibration) {
    this.card = card;
    this.again = again;
    this.memory = memory;
    this.calibration = calibration;
    protocol = card.protocol();
    atr = card.atr();
    shortOnly = protocol.equals("T=0");
  }

  /** The card's answer to reset. */
  public byte[] atr() {
    return atr.clone();
  }

  /** {@code T=0} or {@code T=1}; PC/SC presents contactless cards as the latter. */
  public String protocol() {
    return protocol;
  }

  /**
   * Whether the answer to reset has the form that PC/SC gives to an ISO 14443-4 card: 3B 8n 80 01.
   * A few cards answer so on their contacts too.
   */
  public boolean looksContactless() {
    return atr.length > 4 && (atr[1] & 0xF0) == 0x80 && atr[2] == (byte) 0x80 && atr[3] == 1;
  }

  /** Whether this is a simulated card behind a virtual reader, whose times describe no chip. */
  public boolean simulated() {
    return SimulatorAtr.matches(atr);
  }

  /** Sets how the time of later exchanges is split into computation and transfer. */
  public void setCalibration(LinkCalibration calibration) {
    this.calibration = calibration;
  }

  /** Keeps to short APDUs without trying a long one. Call it before use. */
  public void useShortApdus() {
    shortOnly = true;
  }

  @Override
  public Exchange transmit(byte[] command) throws ReaderException {
    if (carriesExtendedLength() && memory.extended == Extended.UNTRIED && selects(command)) {
      Exchange selection = exchange(command);
      return announcesExtendedLength(selection) ? tryLongCommand(command) : selection;
    }
    if (memory.extended == Extended.COMMANDS_PASS && command.length >= 7 && command[4] == 0) {
      return watchForLongReply(command);
    }
    return exchange(command);
  }

  /** Known for sure once the application has been selected. */
  @Override
  public boolean carriesExtendedLength() {
    return !shortOnly && memory.extended != Extended.FAILS;
  }

  /** Resets the card, so that no other program inherits a verified PIN, and lets it go. */
  @Override
  public void close() {
    card.release();
  }

  /**
   * Readers refuse a long command in three ways: with a status word of their own, with an error, or
   * by dropping the card. A card that was pulled away teaches nothing.
   *
   * @return the second selection
   */
  private Exchange tryLongCommand(byte[] select) throws ReaderException {
    boolean passed;
    try {
      passed = Arrays.equals(exchange(LONG_COMMAND).response(), new byte[] {(byte) 0x90, 0});
    } catch (ReaderException lost) {
      passed = false;
      card.release();
      card = again.take();
    }
    Exchange selection = exchange(select);
    memory.extended = passed ? Extended.COMMANDS_PASS : Extended.FAILS;
    return selection;
  }

  /** No command makes a card give a long reply for nothing, so the first real one is the test. */
  private Exchange watchForLongReply(byte[] command) throws ReaderException {
    try {
      Exchange exchange = exchange(command);
      if (exchange.response().length > SHORT_RESPONSE) {
        memory.extended = Extended.REPLIES_PASS;
      }
      return exchange;
    } catch (ReaderException lost) {
      if (!stillAnswers()) {
        throw lost;
      }
      memory.extended = Extended.FAILS;
      throw PcscErrors.longApduLost(lost);
    }
  }

  private boolean stillAnswers() {
    try {
      exchange(select());
      return true;
    } catch (ReaderException gone) {
      return false;
    }
  }

  private Exchange exchange(byte[] command) throws ReaderException {
    Timing.Basis basis = simulated() ? Timing.Basis.SIMULATOR : Timing.Basis.MEASURED;
    Exchange whole = begun ? card.transmit(command, basis) : begin(command, basis);
    byte[] response = whole.response();
    double totalMs = whole.timing().totalMs();
    double transferMs = Math.min(totalMs, calibration.transferMs(command.length + response.length));
    return new Exchange(command, response, new Timing(basis, totalMs - transferMs, transferMs));
  }

  /**
   * PC/SC may tell of another program's reset only now. No session exists yet that it could end.
   */
  private Exchange begin(byte[] command, Timing.Basis basis) throws ReaderException {
    begun = true;
    for (int tries = 1; ; tries++) {
      try {
        return card.transmit(command, basis);
      } catch (ReaderException e) {
        if (e.reason() != ReaderException.Reason.IN_USE || tries == FIRST_COMMAND_TRIES) {
          throw e;
        }
        card.release();
        card = again.take();
      }
    }
  }

  private static byte[] select() {
    return new FieldWriter().bytes(Commands.SELECT.header()).lv(Commands.SELECT.data()).toBytes();
  }

  /** By name, whatever P2 asks for. */
  private static boolean selects(byte[] command) {
    return command.length > 4 && Arrays.equals(command, 0, 3, Commands.SELECT.header(), 0, 3);
  }

  private static boolean announcesExtendedLength(Exchange selection) {
    byte[] description = Replies.descriptionIn(selection.response());
    try {
      return description != null
          && Replies.info(description).features().contains(CardInfo.Feature.EXTENDED_LENGTH);
    } catch (MalformedReplyException | RefusedException leftToTheSession) {
      return false;
    }
  }
}
