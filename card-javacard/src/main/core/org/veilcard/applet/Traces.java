package org.veilcard.applet;

import javacard.framework.Util;

/**
 * What the card remembers for its holder's audit. Nobody can lower or erase any of it, not even
 * with the holder's own secrets, as the operator may know those.
 */
final class Traces extends Component {
  // Counters of two bytes in Persistent.traces. Up to the last listed key, STATUS 3 sends it as it
  // is.
  static final short DESK_VISITS = 2;
  static final short HOLDER_VISITS = 4;
  private static final short GUESSES = 0;
  static final short KEY_COUNT = 6;

  static final short KEYS = 8;
  private static final short LISTED_KEYS = 16;
  static final short LAST_GUESS_WAS_WRONG = KEYS + LISTED_KEYS * Ram.HASH_LENGTH;
  static final short LENGTH = LAST_GUESS_WAS_WRONG + 1;

  private static final short FULL = (short) 0xFFFF;

  /** By the J3R180's price list, this many hashes take just over 2 s. They wear nothing out. */
  private static final short TOLL_HASHES = 256;

  private final byte[] traces;

  Traces(Parts parts) {
    super(parts);
    traces = persistent.traces;
  }

  /**
   * Comes before a guess at a secret of this card is compared. Unless the last guess was right, it
   * then works for two seconds, in b. Both writes come first, so a reader that cuts the power still
   * owes the work, and cannot even see whether it is owed without being counted.
   */
  void guess() {
    short hashes = (short) (traces[LAST_GUESS_WAS_WRONG] * TOLL_HASHES);
    count(GUESSES);
    traces[LAST_GUESS_WAS_WRONG] = 1;
    for (; hashes != 0; hashes--) {
      sha256.doFinal(b, (short) 0, Ram.NUMBER_LENGTH, b, (short) 0);
    }
  }

  /** The guess was right: counts the visit, and makes the next guess free. */
  void visit(short counter) {
    count(counter);
    traces[LAST_GUESS_WAS_WRONG] = 0;
  }

  /** STATUS 3. */
  void report() {
    reply.add(traces, (short) 0, listEnd());
  }

  /** The count of keys goes on past those that are listed. */
  short listEnd() {
    short count = Util.getShort(traces, KEY_COUNT);
    return (count & -LISTED_KEYS) == 0
        ? (short) (KEYS + count * Ram.HASH_LENGTH)
        : LAST_GUESS_WAS_WRONG;
  }

  void count(short counter) {
    short count = Util.getShort(traces, counter);
    if (count != FULL) {
      Util.setShort(traces, counter, (short) (count + 1));
    }
  }
}
