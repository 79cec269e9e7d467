package org.veilcard.applet;

import javacard.framework.ISOException;

/** The instructions, and who may send each: the protocol's access table. */
final class Command {
  // A command is named by its class, without the chaining and protection bits, and instruction.
  static final short VERIFY = 0x0020;
  static final short CHANGE_PIN = 0x0024;
  static final short UNBLOCK = 0x002C;
  static final short PERSONALISE = (short) 0x8010;
  static final short SET_KEY = (short) 0x8012;
  static final short SELF_TEST = (short) 0x8014;
  static final short STATUS = (short) 0x8016;
  static final short LIST = (short) 0x8018;
  static final short REMOVE = (short) 0x801A;
  static final short LOG = (short) 0x801C;
  static final short OPEN_CHANNEL = (short) 0x8030;
  static final short EXCHANGE = (short) 0x8032;
  static final short PROVE = (short) 0x8034;
  static final short ISSUE_BEGIN = (short) 0x8040;
  static final short ISSUE_KEY = (short) 0x8042;
  static final short ISSUE_VALUES = (short) 0x8044;
  static final short ISSUE_STEP = (short) 0x8046;
  static final short DOCUMENT = (short) 0x8048;
  static final short PREPARE = (short) 0x8050;
  static final short SHOW = (short) 0x8052;
  static final short ENTER = (short) 0x8054;
  static final short ACKNOWLEDGE = (short) 0x8056;
  static final short COMMIT = (short) 0x8060;
  static final short CHALLENGE = (short) 0x8062;
  static final short RESPOND = (short) 0x8064;
  static final short WITNESS = (short) 0x8066;
  static final short GREET = (short) 0x80A6;
  static final short ASK = (short) 0x80A8;
  static final short REFILL = (short) 0x80AA;
  static final short RECEIPT = (short) 0x80AC;
  static final short DESCRIBE = (short) 0x80CA;

  static final short LONGEST_DATA = 256;

  // The highest P2 of the extensions' commands. Who may send them is the same in every profile.
  private static final short SHOW_WITH_STATEMENTS = 1;
  private static final short READ_DOCUMENT = 2;
  private static final short LAST_COMMIT = 8;
  private static final short LAST_RESPOND = 7;
  private static final short LAST_WITNESS = 3;

  private static final short NO_SUCH_P2 = 0;
  private static final short ANYONE = -1;
  private static final short PIN_PAD = Session.OPEN | Session.DESK;
  private static final short ISSUER = Session.OPEN_USER | Session.DESK;
  private static final short INSPECTOR =
      Session.OPEN_USER | Session.OPEN_ADMIN | Session.DESK | Session.HOLDER_USER;

  private Command() {}

  /** Refuses a command that is unknown, malformed, out of place or not this session's to send. */
  static void check(short command, short parameters, short length, Session session) {
    short allowed = allowed(command, (short) (parameters & 0xFF));
    if (allowed == NO_SUCH_P2 || (parameters & (short) 0xFF00) != 0) {
      ISOException.throwIt(Status.WRONG_PARAMETERS);
    }
    if (length < 1 || length > LONGEST_DATA) {
      ISOException.throwIt(Status.WRONG_LENGTH);
    }
    if (!session.hasAny(allowed)) {
      boolean outOfPlace =
          session.hasAny(Session.BLANK)
              || command == PERSONALISE
              || (allowed == Session.STRANGER && session.hasAny(Session.OPEN));
      ISOException.throwIt(outOfPlace ? Status.WRONG_STATE : Status.DENIED);
    }
  }

  /** The session rights of which any one admits the command. */
  private static short allowed(short command, short p2) {
    // Most commands have the same rights for every P2 from 0 to their last.
    short rights = NO_SUCH_P2;
    short lastP2 = 0;
    switch (command) {
      case VERIFY:
      case CHANGE_PIN:
        if (p2 == Pins.USER) {
          return PIN_PAD | Session.HOLDER;
        }
        return p2 == Pins.ADMIN ? PIN_PAD : NO_SUCH_P2;
      case UNBLOCK:
        return p2 == Pins.USER ? PIN_PAD : NO_SUCH_P2;
      case PERSONALISE:
        rights = Session.BLANK;
        lastP2 = 1;
        break;
      case SET_KEY:
        if (p2 <= Keys.DESK_KEY || p2 == Keys.DESK_SECRET) {
          return Session.BLANK | Session.DESK_ADMIN;
        }
        if (p2 == Keys.HOLDER_CODE) {
          return Session.BLANK | Session.HOLDER_USER;
        }
        if (p2 == Keys.DESK_NOTE) {
          return Session.DESK;
        }
        return p2 == Keys.LOSS_CODE ? Session.HOLDER_USER : NO_SUCH_P2;
      case SELF_TEST:
        rights = Session.BLANK | INSPECTOR;
        break;
      case STATUS:
        if (p2 == Management.STATUS_GENERAL) {
          return Session.BLANK | INSPECTOR;
        }
        if (p2 == Management.STATUS_KEYS) {
          return Session.DESK | Session.HOLDER_USER;
        }
        if (p2 == Management.STATUS_TRACES) {
          return Session.USER;
        }
        if (p2 == Management.STATUS_DESK_NOTE) {
          return Session.DESK;
        }
        return p2 == Management.STATUS_LOSS || p2 == Management.STATUS_ENTRIES
            ? Session.DESK_USER | Session.HOLDER_USER
            : NO_SUCH_P2;
      case LIST:
        return p2 == 0 ? INSPECTOR : p2 == 1 ? Session.USER : NO_SUCH_P2;
      case REMOVE:
        rights = Session.ADMIN;
        break;
      case LOG:
        rights = Session.USER;
        lastP2 = 1;
        break;
      case OPEN_CHANNEL:
        rights = Session.STRANGER;
        lastP2 = Handshake.AS_HOLDER;
        break;
      case EXCHANGE:
      case PROVE:
        if (command == EXCHANGE && p2 == Introduction.NO_PIN) {
          return Session.BLANK;
        }
        return p2 <= Pins.ADMIN ? Session.CALLER : NO_SUCH_P2;
      case ISSUE_BEGIN:
      case ISSUE_VALUES:
        rights = ISSUER;
        break;
      case ISSUE_KEY:
      case ISSUE_STEP:
        return ISSUER;
      case DOCUMENT:
        return p2 < READ_DOCUMENT ? ISSUER : p2 == READ_DOCUMENT ? Session.USER : NO_SUCH_P2;
      case PREPARE:
        rights = ISSUER;
        lastP2 = 1;
        break;
      case SHOW:
        if (p2 == SHOW_WITH_STATEMENTS) {
          return Session.OPEN | Session.DESK;
        }
        return p2 == 0 ? Session.OPEN | Session.GATE | Session.DESK : NO_SUCH_P2;
      case GREET:
      case RECEIPT:
      case REFILL:
        rights = Session.STRANGER;
        break;
      case ENTER:
        rights = Session.GATE;
        lastP2 = Gate.TO_INSPECT;
        break;
      case ASK:
      case ACKNOWLEDGE:
        rights = Session.GATE;
        lastP2 = 1;
        break;
      case COMMIT:
        rights = Session.OPEN | Session.DESK;
        lastP2 = LAST_COMMIT;
        break;
      case CHALLENGE:
        rights = Session.OPEN | Session.DESK;
        lastP2 = 1;
        break;
      case RESPOND:
        rights = Session.OPEN | Session.DESK;
        lastP2 = LAST_RESPOND;
        break;
      case WITNESS:
        if (p2 == 0) {
          return Session.USER;
        }
        return p2 <= LAST_WITNESS ? Session.OPEN_USER | Session.DESK_USER : NO_SUCH_P2;
      case DESCRIBE:
        rights = ANYONE;
        break;
      default:
        ISOException.throwIt(Status.UNKNOWN_INSTRUCTION);
    }
    return p2 <= lastP2 ? rights : NO_SUCH_P2;
  }
}
