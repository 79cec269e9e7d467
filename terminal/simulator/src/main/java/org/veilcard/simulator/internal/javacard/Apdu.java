package org.veilcard.simulator.internal.javacard;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import javacard.framework.APDU;
import javacard.framework.APDUException;
import javacard.framework.ISO7816;
import org.veilcard.simulator.spi.CommandApdu;

/**
 * Stands in for {@link APDU}, with a card's 261-byte buffer: long commands arrive in parts, and
 * nothing left in the buffer outlasts a command or {@link #sendBytesLong}.
 */
public final class Apdu {
  private static final int BUFFER_BYTES = 261;
  private static final short BLOCK_BYTES = 254;
  private static final int SHORT_REPLY_BYTES = 256;
  private static final byte LITTER = (byte) 0xA5;

  private final byte[] buffer = new byte[BUFFER_BYTES];
  private final boolean t0;
  private final ByteArrayOutputStream reply = new ByteArrayOutputStream();
  private byte[] command = {};
  private CommandApdu lengths = new CommandApdu(false, 0, 0);
  private byte state;
  private int received;
  private int unsent;

  Apdu(boolean t0) {
    this.t0 = t0;
  }

  void begin(byte[] bytes, CommandApdu parsed) {
    command = bytes;
    lengths = parsed;
    state = APDU.STATE_INITIAL;
    received = 0;
    unsent = 0;
    reply.reset();
    Arrays.fill(buffer, LITTER);
    System.arraycopy(Arrays.copyOf(bytes, parsed.dataOffset()), 0, buffer, 0, parsed.dataOffset());
  }

  /** The response. An error status drops the data, as ISO 7816-4 has it. */
  byte[] end(short status) {
    int sw1 = status >> 8 & 0xFF;
    if (sw1 >= 0x64 && sw1 <= 0x6F) {
      reply.reset();
    } else if (unsent > 0) {
      throw new BrokenRule("The applet sent " + unsent + " bytes fewer than it announced.");
    }
    reply.write(sw1);
    reply.write(status);
    return reply.toByteArray();
  }

  public static Apdu getCurrentAPDU() {
    return Hardware.current().apdu;
  }

  public static byte[] getCurrentAPDUBuffer() {
    return getCurrentAPDU().buffer;
  }

  public static byte getProtocol() {
    return getCurrentAPDU().t0 ? APDU.PROTOCOL_T0 : APDU.PROTOCOL_T1;
  }

  public static short getInBlockSize() {
    return getCurrentAPDU().t0 ? 1 : BLOCK_BYTES;
  }

  public static short getOutBlockSize() {
    return getCurrentAPDU().t0 ? SHORT_REPLY_BYTES + 2 : BLOCK_BYTES;
  }

  public byte[] getBuffer() {
    return buffer;
  }

  public byte getCurrentState() {
    return state;
  }

  public boolean isISOInterindustryCLA() {
    return buffer[ISO7816.OFFSET_CLA] >= 0;
  }

  public boolean isCommandChainingCLA() {
    return (buffer[ISO7816.OFFSET_CLA] & 0x10) != 0;
  }

  public boolean isSecureMessagingCLA() {
    byte cla = buffer[ISO7816.OFFSET_CLA];
    return (cla & ((cla & 0x40) == 0 ? 0x0C : 0x20)) != 0;
  }

  public short setIncomingAndReceive() {
    require(state == APDU.STATE_INITIAL, APDUException.ILLEGAL_USE);
    return receive(lengths.dataOffset());
  }

  public short receiveBytes(short offset) {
    requireIncoming();
    int block = Math.min(lengths.nc() - received, getInBlockSize());
    require(offset >= 0 && offset + block <= BUFFER_BYTES, APDUException.BUFFER_BOUNDS);
    return receive(offset);
  }

  public short getIncomingLength() {
    requireIncoming();
    return (short) lengths.nc();
  }

  public short getOffsetCdata() {
    requireIncoming();
    return (short) lengths.dataOffset();
  }

  /**
   * Under T=0 a command with data has no Le, and an applet with extended length is told the most.
   */
  public short setOutgoing() {
    require(state < APDU.STATE_OUTGOING, APDUException.ILLEGAL_USE);
    state = APDU.STATE_OUTGOING;
    int expected = t0 && lengths.nc() > 0 ? Short.MAX_VALUE : lengths.ne();
    return (short) Math.min(expected, Short.MAX_VALUE);
  }

  public short setOutgoingNoChaining() {
    return setOutgoing();
  }

  public void setOutgoingLength(short length) {
    require(state == APDU.STATE_OUTGOING, APDUException.ILLEGAL_USE);
    require(
        length >= 0 && (lengths.extended() || length <= SHORT_REPLY_BYTES),
        APDUException.BAD_LENGTH);
    state = APDU.STATE_OUTGOING_LENGTH_KNOWN;
    unsent = length;
  }

  public void sendBytes(short offset, short length) {
    require(
        offset >= 0 && length >= 0 && offset + length <= BUFFER_BYTES, APDUException.BUFFER_BOUNDS);
    send(buffer, offset, length);
  }

  /** A card passes the bytes through the APDU buffer, so they are charged as a copy. */
  public void sendBytesLong(byte[] array, short offset, short length) {
    Ranges.check(array, offset, length);
    Hardware.current().tally.add("native_copy_byte", length);
    send(array, offset, length);
    Arrays.fill(buffer, LITTER);
  }

  public void setOutgoingAndSend(short offset, short length) {
    setOutgoing();
    setOutgoingLength(length);
    sendBytes(offset, length);
  }

  private short receive(int offset) {
    int length = Math.min(lengths.nc() - received, BUFFER_BYTES - offset);
    if (length > 0) {
      System.arraycopy(command, lengths.dataOffset() + received, buffer, offset, length);
    }
    received += length;
    state = received < lengths.nc() ? APDU.STATE_PARTIAL_INCOMING : APDU.STATE_FULL_INCOMING;
    return (short) length;
  }

  private void send(byte[] array, int offset, int length) {
    require(
        state >= APDU.STATE_OUTGOING_LENGTH_KNOWN && length <= unsent, APDUException.ILLEGAL_USE);
    reply.write(array, offset, length);
    unsent -= length;
    state = unsent > 0 ? APDU.STATE_PARTIAL_OUTGOING : APDU.STATE_FULL_OUTGOING;
  }

  private void requireIncoming() {
    require(
        state == APDU.STATE_PARTIAL_INCOMING || state == APDU.STATE_FULL_INCOMING,
        APDUException.ILLEGAL_USE);
  }

  private static void require(boolean condition, short reason) {
    if (!condition) {
      throw new APDUException(reason);
    }
  }
}
