package org.veilcard.applet;

import javacard.framework.APDU;
import javacard.framework.Applet;
import javacard.framework.CardRuntimeException;
import javacard.framework.ISOException;
import javacard.framework.JCSystem;
import javacard.framework.Util;
import javacard.security.MessageDigest;
import javacardx.apdu.ExtendedLength;

/**
 * The card's side of the Veilcard protocol. An APDU passes through {@link Link}, {@link Channel}
 * and {@link Dispatcher}, and its reply goes back the same way.
 */
public final class VeilcardApplet extends Applet implements ExtendedLength {
  /** 63 KB. */
  private static final short DEFAULT_PAGES = 252;

  /** Stands for the length of a command where a reply is only continued. */
  private static final short NO_COMMAND = -1;

  /** The reply to SELECT, up to the card's description. */
  private static final byte[] FILE_CONTROL = {
    0x6F,
    0x15,
    (byte) 0x84,
    0x0A,
    (byte) 0xF0,
    0x56,
    0x45,
    0x49,
    0x4C,
    0x43,
    0x41,
    0x52,
    0x44,
    0x01,
    (byte) 0xA5,
    0x07
  };

  private final Session session;
  private final Reply reply;
  private final MessageDigest sha256;
  private final Link link;
  private final Channel channel;
  private final Dispatcher dispatcher;
  private final Disclosure disclosure;

  private VeilcardApplet(short pageCount) {
    Parts parts = new Parts(pageCount);
    session = parts.session;
    reply = parts.reply;
    sha256 = parts.sha256;
    link = new Link(parts.ram);
    channel = new Channel(parts.ram, session);
    dispatcher = new Dispatcher(parts, channel);
    disclosure = dispatcher.disclosure;
    parts.ram.claimMessage();
  }

  /**
   * Installs the applet and claims all the memory that it will ever use. The install parameter is
   * empty, or the pool's size in pages of 256 bytes (2 bytes, 1 to 1024).
   */
  public static void install(byte[] parameters, short offset, byte length) {
    short data = Definition.after(parameters, Definition.after(parameters, offset));
    short pageCount = DEFAULT_PAGES;
    if (parameters[data] != 0) {
      Status.require(parameters[data] == 2, Status.WRONG_LENGTH);
      pageCount = Util.getShort(parameters, (short) (data + 1));
      Status.require(pageCount >= 1 && pageCount <= Allocator.MOST_PAGES, Status.BAD_VALUE);
    }
    new VeilcardApplet(pageCount).register(parameters, (short) (offset + 1), parameters[offset]);
  }

  @Override
  public void process(APDU apdu) {
    if (selectingApplet()) {
      startSession(apdu);
      return;
    }
    try {
      byte received = link.receive(apdu);
      if (received == Link.FETCH) {
        fetch();
      } else {
        dropUnfetchedReply();
        if (received == Link.PART_OF_COMMAND) {
          return;
        }
        execute();
      }
    } catch (RuntimeException failure) {
      // A refusal in the clear, or a broken transmission, ends everything that was under way.
      link.queue((short) 0, (short) 0);
      cancel();
      channel.close();
      throw failure;
    }
    // An APDU costs as much as 250 bytes, so a last segment goes in the same one where it can.
    if (link.send(apdu, disclosure.isUnfinished() ? lastSegmentLength() : Link.NOTHING)) {
      produceSegment(link.header(), NO_COMMAND);
      link.sendPromised(apdu);
    }
  }

  private short lastSegmentLength() {
    short length = disclosure.unsentLength();
    if (length > reply.capacity()) {
      return Link.UNKNOWN;
    }
    return (link.header() & Link.PROTECTED) == 0 ? length : Channel.wrappedLength(length);
  }

  /** SELECT. The platform has just cleared all RAM, but not a hash that CHALLENGE began. */
  private void startSession(APDU apdu) {
    sha256.reset();
    session.restart();
    dispatcher.refreshKeys();
    byte[] buffer = apdu.getBuffer();
    short length = (short) FILE_CONTROL.length;
    Util.arrayCopyNonAtomic(FILE_CONTROL, (short) 0, buffer, (short) 0, length);
    dispatcher.management.describe(buffer, length);
    apdu.setOutgoingAndSend((short) 0, (short) (length + Management.DESCRIPTION_LENGTH));
  }

  private void dropUnfetchedReply() {
    if (link.hasUnsent() || disclosure.isUnfinished()) {
      link.queue((short) 0, (short) 0);
      disclosure.stop();
      channel.close();
    }
  }

  private void execute() {
    short header = link.header();
    short length = link.length();
    if ((header & Link.PROTECTED) != 0) {
      length = channel.unwrap(header, link.parameters(), length);
    } else {
      channel.close();
    }
    produceSegment(header, length);
  }

  /** GET RESPONSE. */
  private void fetch() {
    if (!link.hasUnsent()) {
      Status.require(disclosure.isUnfinished(), Status.WRONG_STATE);
      produceSegment(link.header(), NO_COMMAND);
    }
  }

  /** Runs the command, or goes on with its reply, and queues the result. */
  private void produceSegment(short header, short length) {
    short status = Status.OK;
    boolean more = false;
    reply.clear();
    try {
      if (length != NO_COMMAND) {
        dispatcher.dispatch((short) (header & ~Link.PROTECTED), link.parameters(), length);
      }
      more = disclosure.fill();
    } catch (ISOException refusal) {
      status = refusal.getReason();
      cancel();
    } catch (CardRuntimeException failure) {
      status = Status.CHIP_FAILED;
      cancel();
    }

    if ((header & Link.PROTECTED) != 0) {
      channel.wrap(reply.end(), more ? Status.MORE : status, link);
    } else if (status == Status.OK) {
      link.queue(Reply.START, reply.end());
    } else {
      ISOException.throwIt(status);
    }
  }

  private void cancel() {
    if (JCSystem.getTransactionDepth() != 0) {
      JCSystem.abortTransaction();
    }
    sha256.reset();
    reply.clear();
    disclosure.stop();
    dispatcher.cancel();
  }
}
