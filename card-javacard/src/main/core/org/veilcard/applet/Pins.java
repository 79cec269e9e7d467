package org.veilcard.applet;

import javacard.framework.ISOException;
import javacard.framework.JCSystem;
import javacard.framework.OwnerPIN;
import javacard.framework.Util;

/** The user PIN and the admin PIN. OwnerPIN deducts a try before it compares. */
final class Pins extends Component {
  // P2 of the PIN commands.
  static final short USER = 1;
  static final short ADMIN = 2;

  static final byte LENGTH = 8;

  private static final short SHORTEST = 4;
  private static final byte FILLER = (byte) 0xFF;
  private static final short FIRST = Ram.COMMAND;
  private static final short SECOND = Ram.COMMAND + LENGTH;

  Pins(Parts parts) {
    super(parts);
  }

  /** VERIFY. */
  void verify(short which, short length) {
    Status.requireLength(length, LENGTH);
    checkForm(FIRST);
    attempt(which);
  }

  /** CHANGE PIN. */
  void change(short which, short length) {
    checkPair(length);
    attempt(which);
    JCSystem.beginTransaction();
    update(which, SECOND);
    JCSystem.commitTransaction();
  }

  /** UNBLOCK. The log goes with the old PIN, or the admin could read the holder's trips. */
  void unblock(short length) {
    checkPair(length);
    attempt(ADMIN);
    session.setVerified(Session.USER, false);
    JCSystem.beginTransaction();
    log.erase();
    update(USER, SECOND);
    JCSystem.commitTransaction();
  }

  /** Refuses data that are not two PINs. */
  void checkPair(short length) {
    Status.requireLength(length, (short) (2 * LENGTH));
    checkForm(FIRST);
    checkForm(SECOND);
  }

  /** Part of PERSONALISE, after {@link #checkPair}. */
  void personalise() {
    update(USER, FIRST);
    update(ADMIN, SECOND);
  }

  /** Copies a PIN, as VERIFY takes it. */
  void copy(short which, byte[] target, short offset) {
    Util.arrayCopyNonAtomic(persistent.pinCopies, copyOffset(which), target, offset, LENGTH);
  }

  private void update(short which, short offset) {
    pin(which).update(message, offset, LENGTH);
    Util.arrayCopy(message, offset, persistent.pinCopies, copyOffset(which), LENGTH);
  }

  private static short copyOffset(short which) {
    return (short) ((short) (which - USER) * LENGTH);
  }

  /** Tries the PIN that the command starts with. */
  void attempt(short which) {
    OwnerPIN pin = pin(which);
    Status.require(pin.getTriesRemaining() > 0, Status.PIN_BLOCKED);
    boolean right = pin.check(message, FIRST, LENGTH);
    session.setVerified(which == USER ? Session.USER : Session.ADMIN, right);
    if (!right) {
      ISOException.throwIt((short) (Status.WRONG_PIN | pin.getTriesRemaining()));
    }
  }

  /** Digits, then filler. It does not branch on the PIN, so that its length stays unknown. */
  private void checkForm(short offset) {
    byte[] message = this.message;
    short faults = 0;
    short ended = 0;
    for (short i = 0; i < LENGTH; i++) {
      byte symbol = message[(short) (offset + i)];
      short notDigit = (short) (((short) (symbol - 0x30) | (short) (0x39 - symbol)) >> 15);
      short filler = Bytes.equalMask(symbol, FILLER);
      short mayEnd = (short) ((short) (SHORTEST - 1 - i) >> 15);
      faults |= (short) ((notDigit | ended) & ~(filler & mayEnd));
      ended |= filler;
    }
    Status.requireEqual(faults, (short) 0, Status.BAD_VALUE);
  }

  private OwnerPIN pin(short which) {
    return which == USER ? persistent.userPin : persistent.adminPin;
  }
}
