package org.veilcard.applet;

import javacard.framework.ISOException;

/** The protocol's status words, and the way to refuse a command with one. */
final class Status {
  static final short OK = (short) 0x9000;
  static final short MORE = 0x6100;
  static final short BAD_SIGNATURE = 0x6300;
  static final short WRONG_PIN = 0x63C0;
  static final short CHIP_FAILED = 0x6581;
  static final short WRONG_LENGTH = 0x6700;
  static final short BROKEN_CHAIN = 0x6883;
  static final short DENIED = 0x6982;
  static final short PIN_BLOCKED = 0x6983;
  static final short NO_WITNESS = 0x6984;
  static final short WRONG_STATE = 0x6985;
  static final short BAD_PROTECTION = 0x6988;
  static final short BAD_VALUE = 0x6A80;
  static final short UNSUPPORTED = 0x6A81;
  static final short NO_TOKEN = 0x6A83;
  static final short NO_ROOM = 0x6A84;
  static final short WRONG_PARAMETERS = 0x6A86;
  static final short NO_CREDENTIAL = 0x6A88;
  static final short OTHER_TOKENS = 0x6A89;
  static final short FALSE_STATEMENT = 0x6A8A;
  static final short NO_RAM = 0x6A8F;
  static final short OTHER_SECRET = 0x6A8B;
  static final short UNKNOWN_INSTRUCTION = 0x6D00;
  static final short UNKNOWN_CLASS = 0x6E00;

  private Status() {}

  /** Ends the command with the status unless the condition holds. */
  static void require(boolean condition, short status) {
    if (!condition) {
      ISOException.throwIt(status);
    }
  }

  /** The same with {@link #BAD_VALUE}, the most common refusal. */
  static void requireValid(boolean condition) {
    if (!condition) {
      ISOException.throwIt(BAD_VALUE);
    }
  }

  /** The same for x = y. A call of this is six bytes shorter than one with the comparison in it. */
  static void requireEqual(short x, short y, short status) {
    if (x != y) {
      ISOException.throwIt(status);
    }
  }

  static void requireLength(short length, short expected) {
    if (length != expected) {
      ISOException.throwIt(WRONG_LENGTH);
    }
  }
}
