package org.veilcard.applet;

import javacard.framework.Util;

/**
 * Lets each statement and each response of a proof be computed once. Under one seed a repetition
 * would handle the same numbers again, and a reader could average its power traces.
 *
 * <p>RAM has no room for the list. Its tags are salted, so they say nothing once the proof has
 * ended.
 */
final class MoveList extends Component {
  /** The largest request has 99 responses. */
  private static final short MOST_MOVES = 100;

  private static final short TAG_LENGTH = 4;

  // In state: a salt, then the number of tags.
  private static final short COUNT = 6;
  private static final short STATE_LENGTH = COUNT + 1;

  /** What is hashed: salt ‖ P2 ‖ data. */
  private static final short INPUT = Ram.COMMAND - STATE_LENGTH;

  private final byte[] tags = new byte[MOST_MOVES * TAG_LENGTH];
  private final byte[] state = Ram.bytes(STATE_LENGTH);

  MoveList(Parts parts) {
    super(parts);
  }

  /** Starts the list afresh, for the statements of a proof or for its responses. */
  void restart() {
    drawRandom(state, (short) 0, COUNT);
    state[COUNT] = 0;
  }

  /**
   * Refuses a command whose P2 and first bytes have come before.
   *
   * @param namedBy the bytes of its data that decide which secrets it handles
   */
  void note(short p2, short length, short namedBy) {
    Util.arrayCopyNonAtomic(state, (short) 0, message, INPUT, COUNT);
    message[Ram.COMMAND - 1] = (byte) p2;
    sha256.doFinal(
        message, INPUT, (short) (STATE_LENGTH + Bytes.min(length, namedBy)), a, (short) 0);
    short end = (short) (state[COUNT] * TAG_LENGTH);
    for (short tag = 0; tag != end; tag += TAG_LENGTH) {
      Status.require(
          Util.arrayCompare(tags, tag, a, (short) 0, TAG_LENGTH) != 0, Status.WRONG_STATE);
    }
    Status.require(state[COUNT]++ != MOST_MOVES, Status.WRONG_STATE);
    Util.arrayCopyNonAtomic(a, (short) 0, tags, end, TAG_LENGTH);
  }
}
