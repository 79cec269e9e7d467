package org.veilcard.applet;

import javacard.framework.Util;

/**
 * Lets each statement and each response of a proof be computed once. Under one seed a repetition
 * would handle the same numbers again, and a reader could average its power traces.
 *
 * <p>Most commands have a bit in RAM. A condition or an inspection is named by more than RAM has
 * room for, so it gets a tag in persistent memory, under a salt that is gone after the proof. The
 * salt is short, so whoever breaks the chip can still test guesses at the last proof's questions.
 */
final class MoveList extends Component {
  /** In place of a slot, for what belongs to no credential. */
  static final short CARD = Wallet.SLOTS;

  // A credential's bits. Those from 1 to 10 are its attributes.
  static final short SIGNATURE = 0;
  static final short FIRST_WITNESS_PART = 11;

  // The card's bits.
  static final short SECRET = 0;
  static final short ISSUANCE = 1;

  /** The largest request has two responses for each of 16 conditions, and 4 inspections. */
  private static final short MOST_TAGS = 36;

  private static final short TAG_LENGTH = 4;

  // In state: two bytes of bits for each slot and for the card, the number of tags, and their salt.
  private static final short COUNT = 2 * (CARD + 1);
  private static final short SALT = COUNT + 1;
  private static final short SALT_LENGTH = 4;

  /** What is hashed: salt ‖ P2 ‖ data. */
  private static final short INPUT = Ram.COMMAND - 1 - SALT_LENGTH;

  private final byte[] tags = new byte[MOST_TAGS * TAG_LENGTH];
  private final byte[] state = Ram.bytes((short) (SALT + SALT_LENGTH));

  MoveList(Parts parts) {
    super(parts);
  }

  /** Starts the list afresh, for the statements of a proof or for its responses. */
  void restart() {
    Bytes.clear(state);
  }

  /** Sets a bit of a slot or of the card, or refuses if it is set. */
  void mark(short owner, short bit) {
    short offset = (short) (2 * owner);
    short bits = Util.getShort(state, offset);
    bit = (short) (1 << bit);
    Status.require((bits & bit) == 0, Status.WRONG_STATE);
    Util.setShort(state, offset, (short) (bits | bit));
  }

  /** Refuses a command whose P2 and first bytes have come before. Uses a. */
  void tag(short p2, short length) {
    short end = (short) (state[COUNT] * TAG_LENGTH);
    if (end == 0) {
      drawRandom(state, SALT, SALT_LENGTH);
    }
    Util.arrayCopyNonAtomic(state, SALT, message, INPUT, SALT_LENGTH);
    message[Ram.COMMAND - 1] = (byte) p2;
    sha256.doFinal(message, INPUT, (short) (Ram.COMMAND - INPUT + length), a, (short) 0);
    for (short tag = 0; tag != end; tag += TAG_LENGTH) {
      Status.require(
          Util.arrayCompare(tags, tag, a, (short) 0, TAG_LENGTH) != 0, Status.WRONG_STATE);
    }
    Status.require(state[COUNT]++ != MOST_TAGS, Status.WRONG_STATE);
    Util.arrayCopyNonAtomic(a, (short) 0, tags, end, TAG_LENGTH);
  }
}
