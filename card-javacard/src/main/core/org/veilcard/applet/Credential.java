package org.veilcard.applet;

/**
 * The credential that the current command, reply or issuance works on. Its record is
 *
 * <pre>
 * page 0     the definition, and at its end the length of each value
 * then       each attribute as the scheme's number, 32 bytes
 * then       the scheme's own part
 * then       each attribute's value, in a place as wide as its kind allows
 * </pre>
 *
 * <p>so no offset depends on a value.
 */
final class Credential {
  static final short NUMBER_LENGTH = 32;

  /** With up to 10 attributes, the length of value i lies at this index plus i in page 0. */
  static final short LENGTHS = Pool.PAGE - 1 - Definition.MOST_ATTRIBUTES;

  /** Likewise where a carried value came from. No Idemix definition reaches this far. */
  static final short SOURCES = LENGTHS - Definition.MOST_ATTRIBUTES;

  private static final short SLOT = 0;
  private static final short RECORD = 1;
  private static final short KEY = 2;
  private static final short COUNT = 3;
  private static final short DISCLOSED = 4;

  private final Object[] pages;
  private final short[] state = Ram.shorts((short) 5);

  Credential(Persistent persistent) {
    pages = persistent.pages;
  }

  /** Selects a record whose definition is written. */
  void select(short slot, short record, short key) {
    short[] state = this.state;
    state[SLOT] = slot;
    state[RECORD] = record;
    state[KEY] = key;
    state[COUNT] = ((byte[]) pages[record])[Definition.COUNT];
  }

  /** Selects a key that no record names, which also keeps its pages from being allocated again. */
  void holdKey(short key) {
    state[KEY] = key;
  }

  void deselect() {
    state[RECORD] = Pool.NONE;
    state[KEY] = Pool.NONE;
  }

  short slot() {
    return state[SLOT];
  }

  short record() {
    return state[RECORD];
  }

  /** The record of the issuer's key. */
  short key() {
    return state[KEY];
  }

  /** The number of attributes. */
  short count() {
    return state[COUNT];
  }

  /** The definition, from offset 0. */
  byte[] definition() {
    return (byte[]) pages[state[RECORD]];
  }

  /** As {@link #LENGTHS}, for any count. Only a short definition has more than 10 attributes. */
  static short lengthsOffset(short count) {
    return count > Definition.MOST_ATTRIBUTES ? (short) (Pool.PAGE - 1 - count) : LENGTHS;
  }

  /** The mask of the showing under way. */
  short disclosed() {
    return state[DISCLOSED];
  }

  void disclose(short mask) {
    state[DISCLOSED] = mask;
  }

  /** The mask of the attributes that the showing under way hides. */
  short hidden() {
    return (short) (((short) (2 << state[COUNT]) - 2) & ~state[DISCLOSED]);
  }

  /** How many attributes a mask leaves hidden. */
  short hiddenCount(short mask) {
    short hidden = state[COUNT];
    for (; mask != 0; mask &= (short) (mask - 1)) {
      hidden--;
    }
    return hidden;
  }

  /** Where the number of an attribute, from 1, lies. The scheme's part follows the last. */
  static short numberOffset(short attribute) {
    return (short) (Pool.PAGE + (attribute - 1) * NUMBER_LENGTH);
  }

  static short schemePartOffset(short count) {
    return (short) (Pool.PAGE + count * NUMBER_LENGTH);
  }

  static short valueWidth(short textMask, short attribute) {
    return (textMask & (short) (1 << attribute)) != 0
        ? Definition.LONGEST_TEXT
        : Definition.LONGEST_NUMBER;
  }

  /** Where the value of an attribute lies. For attribute count + 1, the length of the record. */
  static short valueOffset(CardScheme scheme, short count, short textMask, short attribute) {
    short offset = (short) (schemePartOffset(count) + scheme.credentialLength(count));
    for (short before = 1; before < attribute; before++) {
      offset += valueWidth(textMask, before);
    }
    return offset;
  }
}
