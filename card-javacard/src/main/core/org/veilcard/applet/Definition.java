package org.veilcard.applet;

import javacard.framework.Util;

/** The layout of a credential type's definition. */
final class Definition {
  static final short SCHEME = 0;
  static final short COUNT = 1;
  static final short TEXT = 2;
  static final short GUARDED = 4;
  static final short GATE = 6;
  static final short FINGERPRINT = 8;

  /** The first of the three fields with a length byte: label, TI and PI. */
  static final short LABEL = FINGERPRINT + Ram.HASH_LENGTH;

  /** Bit 0 of the text mask: tokens are bound to the card's Device key. */
  static final short WITH_DEVICE = 1;

  /** Bit 0 of the gate mask: gates may ask for the credential. */
  static final short OPEN_TO_GATES = 1;

  /** Unless the scheme allows more. A mask has room for 15. */
  static final short MOST_ATTRIBUTES = 10;

  static final short LONGEST_TEXT = 129;
  static final short LONGEST_NUMBER = 8;

  private static final short LONGEST_LABEL = 120;
  private static final short LONGEST_TOKEN_INFORMATION = 48;
  private static final short LONGEST_PROVER_INFORMATION = 32;

  private Definition() {}

  /** The offset after a field that starts with its length. */
  static short after(byte[] buffer, short field) {
    return (short) (field + 1 + (buffer[field] & 0xFF));
  }

  /** Where a definition that starts at the offset ends, or something past the limit. */
  static short end(byte[] buffer, short offset, short limit) {
    offset += LABEL;
    for (short field = 0; field < 3; field++) {
      if (offset >= limit) {
        return (short) (limit + 1);
      }
      offset = after(buffer, offset);
    }
    return offset;
  }

  /** The mask of all attributes. */
  static short attributes(short count) {
    return (short) ((short) (2 << count) - 2);
  }

  /** Refuses a definition that breaks a rule of the protocol. */
  static void check(byte[] buffer, short offset, boolean hasTokens, short mostAttributes) {
    short count = buffer[(short) (offset + COUNT)];
    Status.requireValid(count >= 1 && count <= mostAttributes);

    short text = Util.getShort(buffer, (short) (offset + TEXT));
    if (hasTokens) {
      text &= ~WITH_DEVICE;
    }
    short guarded = Util.getShort(buffer, (short) (offset + GUARDED));
    short gate = (short) (Util.getShort(buffer, (short) (offset + GATE)) & ~OPEN_TO_GATES);
    Status.requireValid(((text | guarded | gate) & ~attributes(count)) == 0);
    Status.requireValid((gate & guarded) == 0);

    offset = checkField(buffer, (short) (offset + LABEL), LONGEST_LABEL);
    offset = checkField(buffer, offset, hasTokens ? LONGEST_TOKEN_INFORMATION : 0);
    checkField(buffer, offset, hasTokens ? LONGEST_PROVER_INFORMATION : 0);
  }

  private static short checkField(byte[] buffer, short field, short longest) {
    Status.requireValid((short) (buffer[field] & 0xFF) <= longest);
    return after(buffer, field);
  }
}
