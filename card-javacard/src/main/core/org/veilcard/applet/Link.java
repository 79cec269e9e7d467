package org.veilcard.applet;

import javacard.framework.APDU;
import javacard.framework.ISO7816;
import javacard.framework.ISOException;
import javacard.framework.Util;

/** Joins chained APDUs into a command, and cuts a reply into APDUs. */
final class Link extends RamClient {
  // What an APDU turned out to be.
  static final byte PART_OF_COMMAND = 0;
  static final byte WHOLE_COMMAND = 1;
  static final byte FETCH = 2;

  // What follows the queued segment, where that is not one last segment.
  static final short NOTHING = 0;
  static final short UNKNOWN = 0x7FFF;

  // Bits of the class, in the high byte of a header.
  static final short PROTECTED = 0x0C00;
  private static final short CHAINED = 0x1000;
  private static final short PROPRIETARY = (short) 0x8000;

  private static final short KEY_BIT = 0x0100;

  private static final byte INS_GET_RESPONSE = (byte) 0xC0;
  private static final short LONGEST_CHAIN = 288;
  private static final short SHORT_REPLY = 256;

  private static final short HEADER = 0;
  private static final short PARAMETERS = 1;
  private static final short RECEIVED = 2;
  private static final short IN_CHAIN = 3;
  private static final short UNSENT_START = 4;
  private static final short UNSENT_END = 5;

  private final short[] state = Ram.shorts((short) 6);

  Link(Ram ram) {
    super(ram);
  }

  /** Class and instruction of the command, without the chaining bit. */
  short header() {
    return state[HEADER];
  }

  /** P1 and P2 of the command. */
  short parameters() {
    return state[PARAMETERS];
  }

  /** Returns the low bit of P1, and clears it. */
  short takeKeyBit() {
    short parameters = state[PARAMETERS];
    state[PARAMETERS] = (short) (parameters & ~KEY_BIT);
    return (short) ((parameters & KEY_BIT) >> 8);
  }

  /** The length of the command's data, which lies at {@link Ram#COMMAND}. */
  short length() {
    return state[RECEIVED];
  }

  byte receive(APDU apdu) {
    short[] state = this.state;
    byte[] buffer = apdu.getBuffer();
    short header = Util.getShort(buffer, ISO7816.OFFSET_CLA);
    short parameters = Util.getShort(buffer, ISO7816.OFFSET_P1);
    boolean continues = state[IN_CHAIN] != 0;
    state[IN_CHAIN] = 0;

    short classBits = (short) (header & (short) (0xFF00 & ~PROPRIETARY & ~CHAINED));
    if (classBits != 0 && classBits != PROTECTED) {
      ISOException.throwIt(Status.UNKNOWN_CLASS);
    }
    short unchained = (short) (header & ~CHAINED);
    if (continues && (unchained != state[HEADER] || parameters != state[PARAMETERS])) {
      ISOException.throwIt(Status.BROKEN_CHAIN);
    }
    if ((byte) header == INS_GET_RESPONSE) {
      return FETCH;
    }
    state[HEADER] = unchained;
    state[PARAMETERS] = parameters;
    if (buffer[ISO7816.OFFSET_P1] != 0 && (header & (CHAINED | PROTECTED)) == 0 && !continues) {
      // Not a command of ours, so it may have no data, and under T=0 waiting for any would hang.
      state[RECEIVED] = 0;
      return WHOLE_COMMAND;
    }
    state[RECEIVED] = append(apdu, buffer, continues ? state[RECEIVED] : 0);
    if (header == unchained) {
      return WHOLE_COMMAND;
    }
    state[IN_CHAIN] = 1;
    return PART_OF_COMMAND;
  }

  private short append(APDU apdu, byte[] buffer, short received) {
    short arrived = apdu.setIncomingAndReceive();
    if (apdu.getIncomingLength() > (short) (LONGEST_CHAIN - received)) {
      ISOException.throwIt(Status.WRONG_LENGTH);
    }
    short offset = apdu.getOffsetCdata();
    while (arrived > 0) {
      Util.arrayCopyNonAtomic(buffer, offset, message, (short) (Ram.COMMAND + received), arrived);
      received += arrived;
      arrived = apdu.receiveBytes(offset);
    }
    return received;
  }

  /** Names the part of the message buffer that is to be sent. */
  void queue(short start, short end) {
    state[UNSENT_START] = start;
    state[UNSENT_END] = end;
  }

  boolean hasUnsent() {
    return state[UNSENT_START] != state[UNSENT_END];
  }

  /**
   * Sends as much as the terminal takes, and ends with 61xx if the reply goes on.
   *
   * @param following the length of a last segment that is yet to be queued, or else {@link
   *     #NOTHING} or {@link #UNKNOWN}
   * @return whether that segment has been promised in this APDU, for {@link #sendPromised}
   */
  boolean send(APDU apdu, short following) {
    short start = state[UNSENT_START];
    short unsent = (short) (state[UNSENT_END] - start);
    if (unsent == 0) {
      return false;
    }
    short expected = apdu.setOutgoing();
    // Under T=0 there is no Le beside data, and the platform reports the largest.
    if (expected < SHORT_REPLY || APDU.getProtocol() == APDU.PROTOCOL_T0) {
      expected = SHORT_REPLY;
    }
    short length = unsent < expected ? unsent : expected;
    boolean promised = following <= (short) (expected - unsent);
    apdu.setOutgoingLength(promised ? (short) (length + following) : length);
    apdu.sendBytesLong(message, start, length);
    state[UNSENT_START] = (short) (start + length);
    if (!promised) {
      unsent -= length;
      ISOException.throwIt((short) (Status.MORE | (unsent < SHORT_REPLY ? unsent : 0)));
    }
    return following != NOTHING;
  }

  void sendPromised(APDU apdu) {
    short start = state[UNSENT_START];
    state[UNSENT_START] = state[UNSENT_END];
    apdu.sendBytesLong(message, start, (short) (state[UNSENT_END] - start));
  }
}
