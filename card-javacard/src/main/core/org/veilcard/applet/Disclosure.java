package org.veilcard.applet;

import javacard.framework.Util;

/** A reply that may outgrow the buffer: a proof, then the values that it discloses. */
final class Disclosure {
  // Values of STAGE. From 1 on, it is the next attribute whose value may have to be sent.
  private static final short FINISHED = 0;
  private static final short PROOF = -1;

  private static final short STAGE = 0;
  private static final short RECORD = 1;
  private static final short PREPARED = 2;

  private final Parts parts;
  private final Schemes schemes;
  private final short[] state = Ram.shorts((short) 3);

  Disclosure(Parts parts, Schemes schemes) {
    this.parts = parts;
    this.schemes = schemes;
  }

  /** Starts after {@link Scheme#beginShowing}, and only once the record is spent. */
  void startProof(short record, boolean prepared) {
    state[STAGE] = PROOF;
    state[RECORD] = record;
    state[PREPARED] = prepared ? (short) 1 : 0;
  }

  void startValues() {
    state[STAGE] = 1;
  }

  void stop() {
    state[STAGE] = FINISHED;
  }

  boolean isUnfinished() {
    return state[STAGE] != FINISHED;
  }

  /** Adds as much as fits to the reply. */
  void fill() {
    Scheme scheme = schemes.selected();
    if (state[STAGE] == PROOF) {
      if (!scheme.continueShowing(state[RECORD], state[PREPARED] != 0)) {
        return;
      }
      state[STAGE] = 1;
    }

    Credential credential = parts.credential;
    byte[] value = parts.ram.a;
    short text = Util.getShort(credential.definition(), Definition.TEXT);
    short attribute = state[STAGE];
    short offset = Credential.valueOffset(scheme, credential.count(), text, attribute);
    for (short left = (short) (credential.disclosed() >> attribute); left != 0; left >>= 1) {
      short width = Credential.valueWidth(text, attribute);
      if ((left & 1) != 0) {
        parts.pool.read(credential.record(), offset, value, (short) 0, width);
        short length = (short) (1 + (value[0] & 0xFF));
        if (length > parts.reply.room()) {
          state[STAGE] = attribute;
          return;
        }
        parts.reply.add(value, (short) 0, length);
      }
      offset += width;
      attribute++;
    }
    state[STAGE] = FINISHED;
  }
}
