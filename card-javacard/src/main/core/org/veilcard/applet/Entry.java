package org.veilcard.applet;

/** The layout of the last gate entry: what it takes to repeat its reply, then its request. */
final class Entry {
  static final short STATE = 0;
  static final short CANDIDATE = 1;
  static final short SLOT = 2;
  static final short RECORD_PAGES = 3;
  static final short RECORD = 4;
  static final short REQUEST_LENGTH = 6;
  static final short SALT = 8;
  static final short SALT_LENGTH = 16;
  static final short REQUEST = SALT + SALT_LENGTH;

  // Values of STATE.
  static final byte FORGOTTEN = 0;
  static final byte UNACKNOWLEDGED = 1;
  static final byte ACKNOWLEDGED = 2;

  // The request, as ENTER brings it.
  static final short NONCE = 0;
  static final short NONCE_LENGTH = 16;
  static final short GATE = 16;
  static final short STATION = 20;
  static final short TIME = 24;
  static final short FIELD_LENGTH = 4;
  static final short CANDIDATES = 28;

  // A candidate: type id ‖ mask ‖ context.
  static final short MASK = Wallet.TYPE_ID_LENGTH;
  static final short CONTEXT = MASK + 2;
  static final short CANDIDATE_LENGTH = CONTEXT + Ram.HASH_LENGTH;

  static final short LONGEST_REQUEST = CANDIDATES + 2 * CANDIDATE_LENGTH;
  static final short LENGTH = REQUEST + LONGEST_REQUEST;

  private Entry() {}
}
