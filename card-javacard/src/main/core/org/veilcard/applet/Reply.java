package org.veilcard.applet;

import javacard.framework.Util;

/** One segment of a reply, growing in the message buffer. It holds at least 813 bytes. */
final class Reply extends RamClient {
  /** Leaves room in front for the counter block and the header of a cryptogram. */
  static final short START = 21;

  /** Padding, status object and MAC object. */
  private static final short TRAILER = 30;

  private final short[] end = Ram.shorts((short) 1);

  Reply(Ram ram) {
    super(ram);
  }

  void clear() {
    end[0] = START;
  }

  short end() {
    return end[0];
  }

  short capacity() {
    return (short) (message.length - TRAILER - START);
  }

  /** How many more bytes fit. */
  short room() {
    return (short) (message.length - TRAILER - end[0]);
  }

  /** Extends the reply, and returns where in the message buffer the caller must write. */
  short extend(short length) {
    short offset = end[0];
    end[0] = (short) (offset + length);
    return offset;
  }

  void add(byte[] source, short offset, short length) {
    end[0] = Util.arrayCopyNonAtomic(source, offset, message, end[0], length);
  }

  void addByte(byte value) {
    message[extend((short) 1)] = value;
  }

  void addShort(short value) {
    end[0] = Util.setShort(message, end[0], value);
  }
}
