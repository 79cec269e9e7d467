package org.veilcard.applet;

import javacard.framework.Util;

/** A reply that may outgrow the buffer: a proof, then the values that it discloses. */
final class ProofReply extends Component {
  // Values of STAGE.
  private static final short FINISHED = 0;
  private static final short FRESH_PROOF = 1;
  private static final short PREPARED_PROOF = 2;
  private static final short VALUES = 3;

  private static final short STAGE = 0;
  private static final short RECORD = 1;
  private static final short UNSENT_VALUES = 2;

  private final short[] state = Ram.shorts((short) 3);

  ProofReply(Parts parts) {
    super(parts);
  }

  /** Starts after {@link CardScheme#beginShowing}, and only once the record is spent. */
  void startProof(short record, boolean prepared) {
    state[STAGE] = prepared ? PREPARED_PROOF : FRESH_PROOF;
    state[RECORD] = record;
    state[UNSENT_VALUES] = credential.disclosed();
  }

  /** Starts a reply of the values in a mask, and no proof. */
  void startValues(short mask) {
    state[STAGE] = VALUES;
    state[UNSENT_VALUES] = mask;
  }

  void stop() {
    state[STAGE] = FINISHED;
  }

  boolean isUnfinished() {
    return state[STAGE] != FINISHED;
  }

  /** Adds as much as fits to the reply, and returns whether more is to come. */
  boolean fill() {
    short[] state = this.state;
    short stage = state[STAGE];
    if (stage == FINISHED) {
      return false;
    }
    CardScheme scheme = schemes.selected();
    if (stage != VALUES && !scheme.continueShowing(state[RECORD], stage == PREPARED_PROOF)) {
      return true;
    }
    short unsent = addValues(scheme, state[UNSENT_VALUES]);
    state[UNSENT_VALUES] = unsent;
    state[STAGE] = unsent == 0 ? FINISHED : VALUES;
    return unsent != 0;
  }

  /** After a {@link #fill} that left some: how many bytes are still to come. */
  short unsentLength() {
    byte[] lengths = credential.definition();
    short length = state[STAGE] == VALUES ? 0 : schemes.selected().unsentLength();
    short index = Credential.lengthsOffset(lengths[Definition.COUNT]);
    short unsent = state[UNSENT_VALUES];
    for (short attribute = 2; unsent != 0; attribute = (short) (attribute << 1)) {
      index++;
      if ((unsent & attribute) != 0) {
        length += (short) (1 + (lengths[index] & 0xFF));
        unsent ^= attribute;
      }
    }
    return length;
  }

  /** Returns the mask of the values that did not fit. */
  private short addValues(CardScheme scheme, short unsent) {
    byte[] definition = credential.definition();
    byte[] message = this.message;
    short record = credential.record();
    short text = Util.getShort(definition, Definition.TEXT);
    short count = definition[Definition.COUNT];
    short offset = (short) (Credential.schemePartOffset(count) + scheme.credentialLength(count));
    short room = reply.room();
    short index = Credential.lengthsOffset(count);
    for (short attribute = 2; unsent != 0; attribute = (short) (attribute << 1)) {
      index++;
      if ((unsent & attribute) != 0) {
        short length = (short) (definition[index] & 0xFF);
        if (length >= room) {
          break;
        }
        room -= (short) (1 + length);
        short target = reply.extend((short) (1 + length));
        message[target] = (byte) length;
        pool.read(record, offset, message, (short) (target + 1), length);
        unsent ^= attribute;
      }
      offset += (text & attribute) != 0 ? Definition.LONGEST_TEXT : Definition.LONGEST_NUMBER;
    }
    return unsent;
  }
}
