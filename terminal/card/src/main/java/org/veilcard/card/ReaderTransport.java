package org.veilcard.card;

import java.nio.ByteBuffer;
import java.util.Arrays;
import javax.smartcardio.CardException;
import org.veilcard.card.wire.SimulatorAtr;

/** A card in a PC/SC reader. Each exchange is one APDU on the wire, with a clock around it. */
public final class ReaderTransport implements Transport {
  private static final int MAX_RESPONSE = 65536 + 2;

  private final javax.smartcardio.Card card;
  private final String protocol;
  private final byte[] atr;
  private final ByteBuffer received = ByteBuffer.allocate(MAX_RESPONSE);
  private LinkCalibration calibration;
  private boolean extended;

  ReaderTransport(javax.smartcardio.Card card, LinkCalibration calibration) {
    this.card = card;
    this.calibration = calibration;
    protocol = card.getProtocol();
    atr = card.getATR().getBytes();
    extended = !protocol.equals("T=0");
  }

  /** The card's answer to reset. */
  public byte[] atr() {
    return atr.clone();
  }

  /** {@code T=0} or {@code T=1}; PC/SC presents contactless cards as the latter. */
  public String protocol() {
    return protocol;
  }

  /** Whether this is a simulated card behind a virtual reader, whose times describe no chip. */
  public boolean simulated() {
    return SimulatorAtr.matches(atr);
  }

  /** Sets how the time of later exchanges is split into computation and transfer. */
  public void setCalibration(LinkCalibration calibration) {
    this.calibration = calibration;
  }

  /** Keeps to short APDUs, for a reader that cannot carry extended ones. Call it before use. */
  public void useShortApdus() {
    extended = false;
  }

  @Override
  public Exchange transmit(byte[] command) throws ReaderException {
    boolean extendedApdu = command.length >= 7 && command[4] == 0;
    long start = System.nanoTime();
    int length;
    try {
      length = card.getBasicChannel().transmit(ByteBuffer.wrap(command), received.clear());
    } catch (CardException | IllegalStateException e) {
      throw PcscErrors.explainLoss(e, extendedApdu);
    }
    double totalMs = (System.nanoTime() - start) / 1e6;
    if (length < 2) {
      throw PcscErrors.removed(new CardException("No status word"), extendedApdu);
    }
    double transferMs = Math.min(totalMs, calibration.transferMs(command.length + length));
    Timing.Basis basis = simulated() ? Timing.Basis.SIMULATOR : Timing.Basis.MEASURED;
    return new Exchange(
        command,
        Arrays.copyOf(received.array(), length),
        new Timing(basis, totalMs - transferMs, transferMs));
  }

  @Override
  public boolean carriesExtendedLength() {
    return extended;
  }

  /** Resets the card, so that no other program inherits a verified PIN. */
  @Override
  public void close() {
    try {
      card.disconnect(true);
    } catch (CardException | IllegalStateException alreadyGone) {
      // A card that has left the reader has lost its session with its power.
    }
  }
}
