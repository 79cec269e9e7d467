package org.veilcard.applet;

import javacard.framework.JCSystem;
import javacard.framework.Util;

/** The holder's ring of the latest showings. */
final class Log extends Component {
  private static final short RECORDS = 8;

  // A record: type id prefix ‖ mask ‖ role ‖ station ‖ time.
  private static final short TYPE_ID_PREFIX = 8;
  private static final short PLACE_LENGTH = 8;
  private static final short RECORD_LENGTH = TYPE_ID_PREFIX + 2 + 1 + PLACE_LENGTH;

  /** In a mask: the attributes were asked about, and not disclosed. */
  private static final short ASKED = (short) 0x8000;

  private static final short ON = 0;
  private static final short NEXT = 1;
  private static final short COUNT = 2;
  private static final short RING = 3;

  static final short LENGTH = RING + RECORDS * RECORD_LENGTH;

  /** Stands for the offset of station and time where a showing has none. */
  static final short NOWHERE = -1;

  private final byte[] ring;

  Log(Parts parts) {
    super(parts);
    ring = persistent.log;
  }

  boolean isOn() {
    return ring[ON] != 0;
  }

  /** LOG. */
  void process(short p2, short length) {
    Status.requireLength(length, (short) 1);
    if (p2 == 0) {
      for (short age = 1; age <= ring[COUNT]; age++) {
        reply.add(ring, recordOffset((short) (ring[NEXT] - age)), RECORD_LENGTH);
      }
    } else if (message[Ram.COMMAND] == 1) {
      ring[ON] = 1;
    } else {
      Status.requireEqual(message[Ram.COMMAND], (short) 0, Status.BAD_VALUE);
      JCSystem.beginTransaction();
      erase();
      JCSystem.commitTransaction();
    }
  }

  /** Overwrites the log and turns it off, in the caller's transaction. Uses c. */
  void erase() {
    Bytes.clear(c);
    Util.arrayCopy(c, (short) 0, ring, (short) 0, LENGTH);
  }

  /**
   * Records a showing of the selected credential, in the caller's transaction.
   *
   * @param place where station ‖ time lie in the message buffer, or {@link #NOWHERE}
   */
  void record(short place) {
    short typeId = (short) (credential.slot() * Wallet.TYPE_ID_LENGTH);
    // Attribute 15 would read as ASKED, so it takes bit 0, which no attribute has.
    short mask = credential.disclosed();
    append(persistent.typeIds, typeId, (short) ((mask & ~ASKED) - (mask >> 15)), place);
  }

  /** Records attributes of a type that were asked about, or with none the hash of a scope. */
  void recordQuestion(byte[] id, short offset, short attributes) {
    JCSystem.beginTransaction();
    append(id, offset, (short) (attributes | ASKED), NOWHERE);
    JCSystem.commitTransaction();
  }

  private void append(byte[] id, short offset, short mask, short place) {
    byte[] message = this.message;
    offset = Util.arrayCopyNonAtomic(id, offset, message, (short) 0, TYPE_ID_PREFIX);
    offset = Util.setShort(message, offset, mask);
    message[offset++] =
        (byte) (session.hasAny(Session.GATE) ? 1 : session.hasAny(Session.DESK) ? 2 : 0);
    if (place == NOWHERE) {
      Util.arrayFillNonAtomic(message, offset, PLACE_LENGTH, (byte) 0);
    } else {
      Util.arrayCopyNonAtomic(message, place, message, offset, PLACE_LENGTH);
    }
    Util.arrayCopy(message, (short) 0, ring, recordOffset(ring[NEXT]), RECORD_LENGTH);

    // The count stops at RECORDS without a branch, as it tells how much the card has been used.
    short count = (short) (ring[COUNT] + 1 + Bytes.equalMask(ring[COUNT], RECORDS));
    Util.setShort(
        ring, NEXT, Util.makeShort((byte) ((ring[NEXT] + 1) & (RECORDS - 1)), (byte) count));
  }

  private static short recordOffset(short position) {
    return (short) (RING + (position & (RECORDS - 1)) * RECORD_LENGTH);
  }
}
