package org.veilcard.card.wire;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;

/** Carries whole commands and replies over APDUs: chaining, GET RESPONSE and extended length. */
public final class ApduLink {
  /** The class bit of every APDU of a chain but the last. */
  public static final int CHAINING = 0x10;

  /** With its header and Le this fills 260 bytes, which is all that some APDU buffers have. */
  private static final int SHORT_DATA = 254;

  /** Above the longest honest reply, a protected SD-JWT of the largest size. */
  private static final int MAX_REPLY = 32 * 1024;

  private static final int MAX_PARTS = 192;
  private static final WireCommand GET_RESPONSE = new WireCommand(0x00, 0xC0, 0, 0, new byte[0]);

  private final Port port;
  private boolean extended;

  /** Carries one APDU to the card. */
  @FunctionalInterface
  public interface Port {
    /** Returns the response, with its status word. */
    byte[] transmit(byte[] apdu) throws IOException;
  }

  /** Starts with short APDUs, which every card takes. */
  public ApduLink(Port port) {
    this.port = port;
  }

  /** Switches to extended APDUs, which both the card and the port must take. */
  public void useExtendedLength() {
    extended = true;
  }

  /**
   * Selects the application, always in a short APDU. A runtime need not take an extended one for a
   * selection, and jCardSim hands it to the applet as an ordinary command.
   */
  public WireReply select() throws IOException {
    return new ApduLink(port).exchange(Commands.SELECT);
  }

  /** Sends a command and fetches all of its reply. */
  public WireReply exchange(WireCommand command) throws IOException {
    byte[] data = command.data();
    int sent = 0;
    for (; !extended && data.length - sent > SHORT_DATA; sent += SHORT_DATA) {
      byte[] part = Arrays.copyOfRange(data, sent, sent + SHORT_DATA);
      WireReply reply = transmit(body(command.withClassBits(CHAINING).withData(part)).toBytes());
      if (reply.data().length > 0) {
        throw new MalformedReplyException("The card answered before it had the whole command");
      }
      if (!reply.ok()) {
        return reply;
      }
    }
    WireCommand last = command.withData(Arrays.copyOfRange(data, sent, data.length));
    return collect(transmit(expectingReply(last)));
  }

  private WireReply collect(WireReply first) throws IOException {
    ByteArrayOutputStream data = new ByteArrayOutputStream();
    WireReply part = first;
    for (int parts = 1; ; parts++) {
      data.writeBytes(part.data());
      if (data.size() > MAX_REPLY || parts > MAX_PARTS) {
        throw new MalformedReplyException("The card's reply does not end");
      }
      if ((part.status() & 0xFF00) != StatusWord.MORE) {
        return new WireReply(data.toByteArray(), part.status());
      }
      part = nextPart();
    }
  }

  private WireReply nextPart() throws IOException {
    WireReply part = transmit(expectingReply(GET_RESPONSE));
    if ((part.status() & 0xFF00) != StatusWord.WRONG_LE) {
      return part;
    }
    // Under T=0 the card names the exact length that it wants to be asked for.
    return transmit(body(GET_RESPONSE).number(part.status() & 0xFF, 1).toBytes());
  }

  /** An APDU whose Le of zero asks for as much as its form allows. */
  private byte[] expectingReply(WireCommand command) {
    return body(command).number(0, extended ? 2 : 1).toBytes();
  }

  private FieldWriter body(WireCommand command) {
    FieldWriter apdu = new FieldWriter().bytes(command.header());
    if (extended) {
      apdu.number(0, 1);
    }
    byte[] data = command.data();
    return data.length == 0 ? apdu : apdu.number(data.length, extended ? 2 : 1).bytes(data);
  }

  private WireReply transmit(byte[] apdu) throws IOException {
    return WireReply.of(port.transmit(apdu));
  }
}
