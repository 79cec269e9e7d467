package org.veilcard.applet;

import javacard.framework.Util;

/**
 * Reads the chosen parts of an SD-JWT from its token, whose record is
 *
 * <pre>
 * the holder's key(32) ‖ for each part, its length(2) ‖ its text ‖ then zeros to the last page's end
 * </pre>
 *
 * <p>The first part is the issuer's JWT and each other is a disclosure, all with their closing ~.
 * The terminal wrote the lengths, so none is believed beyond the record's end, where the next key
 * lies.
 */
final class DocumentReader extends Component {
  /** The choice has a bit for each disclosure, from the top bit of its first byte on. */
  static final short CHOICE_LENGTH = 8;

  // Where the state lies in kept, after the choice.
  private static final short NEXT_PART = CHOICE_LENGTH;
  private static final short POSITION = NEXT_PART + 2;
  private static final short END = POSITION + 2;
  private static final short LEFT = END + 2;

  /** The first byte of kept that this class does not use. */
  static final short STATE_LENGTH = LEFT + 2;

  DocumentReader(Parts parts) {
    super(parts);
  }

  /** Goes to the start of a token, for the choice that lies at the start of kept. */
  void rewind(short token, short pages) {
    Util.setShort(kept, END, (short) (pages * Pool.PAGE));
    Util.setShort(kept, NEXT_PART, (short) 0);
    seek(token, HolderKeys.LENGTH);
  }

  boolean isFinished() {
    return Util.getShort(kept, LEFT) == 0;
  }

  /** Copies up to {@code most} bytes, all of one part, and returns how many. */
  short read(short token, byte[] target, short offset, short most) {
    short position = Util.getShort(kept, POSITION);
    short left = Util.getShort(kept, LEFT);
    short length = Bytes.min(left, most);
    pool.read(token, position, target, offset, length);
    position = (short) (position + length);
    if (length == left) {
      seek(token, position);
    } else {
      Util.setShort(kept, POSITION, position);
      Util.setShort(kept, LEFT, (short) (left - length));
    }
    return length;
  }

  /** Goes from the end of a part to the text of the next one that is chosen, if there is one. */
  private void seek(short token, short position) {
    byte[] kept = this.kept;
    short lastLength = (short) (Util.getShort(kept, END) - 2);
    short part = Util.getShort(kept, NEXT_PART);
    for (; position < lastLength; part++) {
      pool.read(token, position, kept, LEFT, (short) 2);
      short length = Util.getShort(kept, LEFT);
      Status.requireValid(length >= 0 && length <= (short) (lastLength - position));
      position = (short) (position + 2);
      if (length == 0 || isChosen(part)) {
        Util.setShort(kept, POSITION, position);
        Util.setShort(kept, NEXT_PART, (short) (part + 1));
        return;
      }
      position += length;
    }
    Util.setShort(kept, LEFT, (short) 0);
  }

  private boolean isChosen(short part) {
    short disclosure = (short) (part - 1);
    return part == 0
        || (disclosure < 8 * CHOICE_LENGTH
            && (kept[(short) (disclosure >> 3)] & (short) (0x80 >> (disclosure & 7))) != 0);
  }
}
