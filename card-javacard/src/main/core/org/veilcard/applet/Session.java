package org.veilcard.applet;

/**
 * Who the terminal has shown itself to be: one role, and the PINs verified in that role. A role's
 * bit shifted left by one stands for its user PIN, and by two for its admin PIN.
 */
final class Session {
  static final short OPEN = 0x0001;
  static final short OPEN_USER = 0x0002;
  static final short OPEN_ADMIN = 0x0004;
  static final short DESK = 0x0008;
  static final short DESK_USER = 0x0010;
  static final short DESK_ADMIN = 0x0020;
  static final short HOLDER = 0x0040;
  static final short HOLDER_USER = 0x0080;
  static final short GATE = 0x0200;

  /** Any terminal in front of a blank card. */
  static final short BLANK = 0x0400;

  /** Any terminal in front of an operator card, outside a channel. */
  static final short STRANGER = 0x0800;

  /** A desk that has a channel, but has not proved a secret of this card. */
  static final short CALLER = 0x1000;

  /** Beside BLANK: the terminal has a channel. */
  static final short PERSONALISER = 0x2000;

  static final short USER = OPEN_USER | DESK_USER | HOLDER_USER;
  static final short ADMIN = OPEN_ADMIN | DESK_ADMIN;

  private static final short ROLES_WITH_PINS = OPEN | DESK | HOLDER;

  private final Persistent persistent;
  private final short[] rights = Ram.shorts((short) 1);

  Session(Persistent persistent) {
    this.persistent = persistent;
  }

  /** Drops to the role that needs no proof. */
  void restart() {
    byte state = persistent.status[Persistent.STATE];
    rights[0] = state == Persistent.BLANK ? BLANK : state == Persistent.OPEN ? OPEN : STRANGER;
  }

  void takeRole(short role) {
    rights[0] = role;
  }

  boolean hasAny(short wanted) {
    return (rights[0] & wanted) != 0;
  }

  /** Records the outcome of a try; pin is USER or ADMIN. */
  void setVerified(short pin, boolean verified) {
    short role = (short) (rights[0] & ROLES_WITH_PINS);
    short right = (short) (((short) (role << 1) | (short) (role << 2)) & pin);
    rights[0] = (short) (verified ? rights[0] | right : rights[0] & ~right);
  }
}
