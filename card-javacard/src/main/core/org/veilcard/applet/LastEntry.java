package org.veilcard.applet;

import javacard.framework.Util;

/**
 * What the card remembers of its last entry at a gate. No byte of it is ever sent: the card answers
 * a few yes-or-no questions about it, and then forgets it.
 *
 * <p>The answers are masks, all ones for yes. They are computed without a branch, since the time
 * taken would tell a gate more than the answer does. Questions are about the request at {@link
 * Ram#COMMAND}, in front of which the next entry is drafted, to be stored in one atomic write.
 */
final class LastEntry extends Component {
  // ENTER's data: nonce ‖ gate ‖ station ‖ time ‖ the number of transfer terms ‖ those terms.
  static final short NONCE_LENGTH = 16;
  static final short FIELD_LENGTH = 4;
  static final short GATE = NONCE_LENGTH;
  static final short STATION = GATE + FIELD_LENGTH;
  static final short TIME = STATION + FIELD_LENGTH;
  static final short TERM_COUNT = TIME + FIELD_LENGTH;
  static final short TERMS = TERM_COUNT + 1;

  // A transfer term: the start of a type id ‖ paid after this time ‖ how many transfers.
  static final short TYPE_PREFIX_LENGTH = 8;
  static final short TERM_LENGTH = TYPE_PREFIX_LENGTH + FIELD_LENGTH + 1;

  /** The questions that are left, and {@link #FLIP}. With none left, the entry is forgotten. */
  static final short QUESTIONS = 0;

  /** 1 until the gate acknowledges the entry, and then 0. */
  static final short UNACKNOWLEDGED = 1;

  /** What the entry cost, as the outcome that a retry is told. */
  static final short FARE = 2;

  /** How many transfers have followed the paid entry. */
  static final short TRANSFERS = 3;

  /** How far the spare showing is prepared. It is for the credential in SLOT, and for MASK. */
  static final short READINESS = 4;

  static final short SLOT = 5;
  static final short MASK = 6;
  static final short PAID_TYPE = 8;
  static final short PAID_TIME = PAID_TYPE + TYPE_PREFIX_LENGTH;

  /** The audit's counters, of two bytes each: one for each readiness, and then these. */
  static final short COUNTS = PAID_TIME + FIELD_LENGTH;

  static final short TRANSFER_COUNT = 3;
  private static final short UNACKNOWLEDGED_COUNT = 4;
  static final short QUESTION_COUNT = 5;
  static final short SHOW_COUNT = 6;
  private static final short COUNTS_LENGTH = 14;

  /** ENTER's data, up to the time. */
  static final short REQUEST = COUNTS + COUNTS_LENGTH;

  static final short LENGTH = REQUEST + TERM_COUNT;
  static final short DRAFT = Ram.COMMAND - REQUEST;

  // Values of READINESS.
  static final byte UNPREPARED = 0;
  static final byte PARTLY_PREPARED = 1;
  static final byte PREPARED = 2;

  static final byte MOST_TRANSFERS = 7;

  private static final byte QUESTIONS_AN_ENTRY = 5;
  private static final short PASSBACK_SECONDS = 600;

  /**
   * Changes with every question: a chip skips a write that changes nothing, and that would show.
   */
  private static final byte FLIP = 0x40;

  final byte[] stored;

  LastEntry(Parts parts) {
    super(parts);
    stored = persistent.lastEntry;
  }

  /**
   * Like a PIN try, a question is paid for before it is answered.
   *
   * @param keep all ones, or zero to spend all that are left
   * @return whether there was one to spend
   */
  short spendQuestion(short keep) {
    byte before = stored[QUESTIONS];
    short left = (short) (before & (FLIP - 1));
    short remembered = (short) ((short) -left >> 15);
    stored[QUESTIONS] = (byte) ((~before & FLIP) | ((short) (left - 1) & remembered & keep));
    return remembered;
  }

  /** Notes for the audit something that a gate has had outside an entry. */
  void note(short counter) {
    startDraft(counter, (short) 1);
    Util.arrayCopy(message, DRAFT, stored, (short) 0, REQUEST);
  }

  /** Whether the request is for the same station, and less than 600 s away. */
  short isRecent() {
    short seconds =
        (short)
            (Util.getShort(message, (short) (Ram.COMMAND + TIME + 2))
                - Util.getShort(stored, (short) (REQUEST + TIME + 2)));
    short high = highDifference((short) (Ram.COMMAND + TIME), (short) (REQUEST + TIME));
    short outside =
        (short)
            ((short) (PASSBACK_SECONDS - 1 + seconds) | (short) (PASSBACK_SECONDS - 1 - seconds));
    return Bytes.equalMask(
        (short) ((high ^ (seconds >> 15)) | (outside >> 15) | compareField(STATION)), (short) 0);
  }

  /** Zero if the request has the entry's gate, or its station. */
  byte compareField(short field) {
    return Util.arrayCompare(
        message, (short) (Ram.COMMAND + field), stored, (short) (REQUEST + field), FIELD_LENGTH);
  }

  /** Whether one of the request's terms, which end here, makes this entry a free transfer. */
  short allowsTransfer(short end) {
    short made = stored[TRANSFERS];
    // The sign bit says yes. Util.arrayCompare gives 0 for equal bytes, and else 1 or -1.
    short allowed = 0;
    for (short term = Ram.COMMAND + TERMS; term < end; term += TERM_LENGTH) {
      short otherType = Util.arrayCompare(message, term, stored, PAID_TYPE, TYPE_PREFIX_LENGTH);
      short most = (short) (message[(short) (term + TERM_LENGTH - 1)] & 0xFF);
      allowed |=
          (short)
              ((short) ((otherType & 1) - 1)
                  & highDifference((short) (term + TYPE_PREFIX_LENGTH), PAID_TIME)
                  & (short) (made - most));
    }
    return (short) ((allowed & (short) (made - MOST_TRANSFERS)) >> 15);
  }

  /**
   * The high half of a time in the message buffer less one in the entry, modulo 2^32. It is
   * negative if the entry's is the later.
   */
  short highDifference(short asked, short remembered) {
    short x = Util.getShort(message, (short) (asked + 2));
    short y = Util.getShort(stored, (short) (remembered + 2));
    short borrow = (short) (((~x & y) | (~(x ^ y) & (short) (x - y))) >> 15);
    return (short) (Util.getShort(message, asked) - Util.getShort(stored, remembered) + borrow);
  }

  /** Drafts the entry that follows the stored one, and adds it to a counter. */
  void draft(byte fare, short counter) {
    startDraft(UNACKNOWLEDGED_COUNT, stored[UNACKNOWLEDGED]);
    count(counter, (short) 1);
    message[DRAFT + QUESTIONS] = QUESTIONS_AN_ENTRY;
    message[DRAFT + UNACKNOWLEDGED] = 1;
    message[DRAFT + FARE] = fare;
  }

  void storeDraft() {
    Util.arrayCopy(message, DRAFT, stored, (short) 0, LENGTH);
  }

  /**
   * One write. The entry of a rider who was turned away is forgotten. Another gets its questions
   * back, once, so that a torn tap does not cost those that a transfer or an inspector needs.
   */
  void acknowledge(boolean admitted) {
    if (!admitted || stored[UNACKNOWLEDGED] != 0) {
      Util.setShort(stored, QUESTIONS, admitted ? (short) (QUESTIONS_AN_ENTRY << 8) : 0);
    }
  }

  /** The reply to STATUS 4. */
  void report() {
    startDraft(UNACKNOWLEDGED_COUNT, stored[UNACKNOWLEDGED]);
    reply.add(message, (short) (DRAFT + COUNTS), COUNTS_LENGTH);
  }

  private void startDraft(short counter, short amount) {
    Util.arrayCopyNonAtomic(stored, (short) 0, message, DRAFT, REQUEST);
    count(counter, amount);
  }

  /** Adds 0 or 1 to a counter of the draft, which stops at 7FFF. */
  private void count(short counter, short amount) {
    short place = (short) (DRAFT + COUNTS + 2 * counter);
    short sum = (short) (Util.getShort(message, place) + amount);
    Util.setShort(message, place, (short) (sum + (sum >> 15)));
  }
}
