package org.veilcard.card.internal.wire;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.veilcard.card.CardFaultException;
import org.veilcard.card.Exchange;
import org.veilcard.card.Transcript;
import org.veilcard.card.Transport;

/** Carries whole commands and replies over APDUs: chaining, GET RESPONSE and extended length. */
public final class Link {
  /** The class bit of every APDU of a chain but the last. */
  public static final int CHAINING = 0x10;

  /** With its header and Le this fills 260 bytes, which is all that some APDU buffers have. */
  private static final int SHORT_DATA = 254;

  /** Over twice the longest honest reply, a protected showing of ten long texts. */
  private static final int MAX_REPLY = 8192;

  private static final int MAX_PARTS = 128;
  private static final Command GET_RESPONSE = new Command(0x00, 0xC0, 0, 0, new byte[0]);

  private final Transport transport;
  private final List<Exchange> exchanges = new ArrayList<>();
  private boolean extended;

  /** Starts with short APDUs, which every card takes. */
  public Link(Transport transport) {
    this.transport = transport;
  }

  /** Switches to extended APDUs if the card takes them and the transport carries them. */
  public void negotiate(boolean cardTakesExtended) {
    extended = cardTakesExtended && transport.carriesExtendedLength();
  }

  /** Sends a command and fetches all of its reply. */
  public Reply exchange(Command command) throws IOException {
    byte[] data = command.data();
    int sent = 0;
    for (; !extended && data.length - sent > SHORT_DATA; sent += SHORT_DATA) {
      byte[] part = Arrays.copyOfRange(data, sent, sent + SHORT_DATA);
      Reply reply = transmit(body(command.withClassBits(CHAINING).withData(part)).toBytes());
      if (reply.data().length > 0) {
        throw new CardFaultException("The card answered before it had the whole command");
      }
      if (!reply.ok()) {
        return reply;
      }
    }
    Command last = command.withData(Arrays.copyOfRange(data, sent, data.length));
    return collect(transmit(expectingReply(last)));
  }

  /** The exchanges since the last call. */
  public Transcript takeTranscript() {
    Transcript transcript = new Transcript(exchanges);
    exchanges.clear();
    return transcript;
  }

  private Reply collect(Reply first) throws IOException {
    ByteArrayOutputStream data = new ByteArrayOutputStream();
    Reply part = first;
    for (int parts = 1; ; parts++) {
      data.writeBytes(part.data());
      if (data.size() > MAX_REPLY || parts > MAX_PARTS) {
        throw new CardFaultException("The card's reply does not end");
      }
      if ((part.status() & 0xFF00) != Status.MORE) {
        return new Reply(data.toByteArray(), part.status());
      }
      part = nextPart();
    }
  }

  private Reply nextPart() throws IOException {
    Reply part = transmit(expectingReply(GET_RESPONSE));
    if ((part.status() & 0xFF00) != Status.WRONG_LE) {
      return part;
    }
    // Under T=0 the card names the exact length that it wants to be asked for.
    return transmit(body(GET_RESPONSE).number(part.status() & 0xFF, 1).toBytes());
  }

  /** An APDU whose Le of zero asks for as much as its form allows. */
  private byte[] expectingReply(Command command) {
    return body(command).number(0, extended ? 2 : 1).toBytes();
  }

  private FieldWriter body(Command command) {
    FieldWriter apdu = new FieldWriter().bytes(command.header());
    if (extended) {
      apdu.number(0, 1);
    }
    byte[] data = command.data();
    return data.length == 0 ? apdu : apdu.number(data.length, extended ? 2 : 1).bytes(data);
  }

  private Reply transmit(byte[] apdu) throws IOException {
    Exchange exchange = transport.transmit(apdu);
    exchanges.add(new Exchange(Secrets.masked(apdu), exchange.response(), exchange.timing()));
    return Reply.of(exchange.response());
  }
}
