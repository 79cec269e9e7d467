package org.veilcard.applet;

import javacard.framework.JCSystem;
import javacard.framework.Util;

/**
 * The slots, which are the roots of the pool. A look-up takes the same steps wherever its answer
 * lies, because a card's layout would tell it from other cards.
 */
final class Wallet {
  static final short SLOTS = 8;
  static final short SHELVES = 4;
  static final short TYPE_ID_LENGTH = 32;
  static final short NO_SLOT = -1;

  // The latest batch of a slot: its reference, then how many tokens it has delivered.
  static final short BATCH_LENGTH = 8;
  static final short BATCH_RECORD_LENGTH = BATCH_LENGTH + 2;

  // A slot's roots: its chains, then the mask of each shelf.
  static final short RECORD = 0;
  static final short KEY = 1;
  static final short TOKENS = 2;
  static final short FIRST_SHELF = 3;
  static final short CHAINS = FIRST_SHELF + SHELVES;
  private static final short SLOT_LENGTH = CHAINS + SHELVES;

  /** A credential without tokens keeps its revocation witness in their place. */
  static final short WITNESS = TOKENS;

  /** An index into the roots that stands for no stack, and whose head is always empty. */
  static final short NO_STACK = 0;

  static final short ROOTS_LENGTH = 1 + SLOTS * SLOT_LENGTH;

  /** Set in a shelf's stored mask, so that an unused shelf differs from one for the empty mask. */
  private static final short LABELLED = 1;

  private final Persistent persistent;
  private final Pool pool;
  private final Credential credential;
  private final short[] roots;

  Wallet(Persistent persistent, Pool pool, Credential credential) {
    this.persistent = persistent;
    this.pool = pool;
    this.credential = credential;
    roots = persistent.roots;
  }

  /** Where a slot's roots start. */
  static short base(short slot) {
    return (short) (1 + slot * SLOT_LENGTH);
  }

  short root(short slot, short which) {
    return roots[(short) (base(slot) + which)];
  }

  /** Selects the credential in a slot, if there is one. */
  boolean select(short slot) {
    if (slot == NO_SLOT) {
      return false;
    }
    short base = base(slot);
    short record = roots[(short) (base + RECORD)];
    if (record == Pool.NONE) {
      return false;
    }
    credential.select(slot, record, roots[(short) (base + KEY)]);
    return true;
  }

  /**
   * The slot with this type id. It may be empty, which {@link #select} sees: an empty slot has the
   * id zero, or after a power cut that of a credential which has left or never arrived.
   */
  short find(byte[] buffer, short offset) {
    byte[] typeIds = persistent.typeIds;
    short found = NO_SLOT;
    for (short id = 0; id < SLOTS * TYPE_ID_LENGTH; id += TYPE_ID_LENGTH) {
      if (Util.arrayCompare(typeIds, id, buffer, offset, TYPE_ID_LENGTH) == 0) {
        found = (short) (id / TYPE_ID_LENGTH);
      }
    }
    return found;
  }

  short freeSlot() {
    for (short slot = 0; slot < SLOTS; slot++) {
      if (root(slot, RECORD) == Pool.NONE) {
        return slot;
      }
    }
    return NO_SLOT;
  }

  /** The stored key that a new definition names, or {@link Pool#NONE}. */
  short findKey(byte[] buffer, short definition) {
    for (short slot = 0; slot < SLOTS; slot++) {
      short record = root(slot, RECORD);
      if (record == Pool.NONE) {
        continue;
      }
      // Scheme and count went into the stored fingerprint, but the new one is only a claim.
      byte[] stored = pool.page(record, (short) 0);
      short claimed = (short) (definition + Definition.FINGERPRINT);
      if (Util.getShort(stored, Definition.SCHEME) == Util.getShort(buffer, definition)
          && Util.arrayCompare(stored, Definition.FINGERPRINT, buffer, claimed, Ram.HASH_LENGTH)
              == 0) {
        return root(slot, KEY);
      }
    }
    return Pool.NONE;
  }

  /** One of the selected credential's stacks: TOKENS, or FIRST_SHELF and those after it. */
  short stack(short which) {
    return (short) (base(credential.slot()) + which);
  }

  /** The record on top of a stack, or {@link Pool#NONE}. */
  short head(short stack) {
    return roots[stack];
  }

  /** Publishes or spends, in one atomic write. */
  void setHead(short stack, short record) {
    roots[stack] = record;
  }

  /** The selected credential's shelf for a mask, even if empty, or {@link #NO_STACK}. */
  short shelfFor(short mask) {
    short[] roots = this.roots;
    short shelf = stack(FIRST_SHELF);
    short found = NO_STACK;
    mask |= LABELLED;
    // No two shelves have one mask. Of all numbers d, only 0 is not negative while d - 1 is.
    for (short end = (short) (shelf + SHELVES); shelf < end; shelf++) {
      short differs = (short) (roots[(short) (shelf + SHELVES)] ^ mask);
      found |= (short) (shelf & ((short) ((short) (differs - 1) & ~differs) >> 15));
    }
    return found;
  }

  /** The selected credential's first stack, from {@code which} on, that is empty or is not. */
  short firstStack(short which, boolean empty) {
    short wanted = empty ? (short) -1 : 0;
    short first = stack(which);
    short found = NO_STACK;
    for (short stack = stack((short) (CHAINS - 1)); stack >= first; stack--) {
      // No page is negative, so only an empty stack has a head below 1.
      short fits = (short) ~(((short) (roots[stack] - 1) >> 15) ^ wanted);
      found ^= (short) (fits & (found ^ stack));
    }
    return found;
  }

  short maskOf(short shelf) {
    return (short) (roots[(short) (shelf + SHELVES)] & ~LABELLED);
  }

  void label(short shelf, short mask) {
    roots[(short) (shelf + SHELVES)] = (short) (mask | LABELLED);
  }

  /** Gives an empty slot its type id, which means nothing until {@link #replace} fills the slot. */
  void name(short slot, byte[] typeId) {
    Util.arrayCopy(
        typeId, (short) 0, persistent.typeIds, (short) (slot * TYPE_ID_LENGTH), TYPE_ID_LENGTH);
  }

  /**
   * Puts a credential into a slot, or empties it with {@link Pool#NONE}. All that belonged to the
   * slot goes. The caller holds a transaction, which has room for eight writes. So this writes only
   * the roots that change, and leaves the rest to {@link #name} and {@link #clearLabels}.
   */
  void replace(short slot, short record, short key) {
    short base = base(slot);
    for (short which = RECORD; which < CHAINS; which++) {
      change((short) (base + which), which == RECORD ? record : which == KEY ? key : Pool.NONE);
    }
  }

  /** Follows {@link #replace}. A label that a power cut leaves on an empty shelf does no harm. */
  void clearLabels(short slot) {
    for (short which = CHAINS; which < SLOT_LENGTH; which++) {
      change((short) (base(slot) + which), (short) 0);
    }
  }

  void remove(short slot) {
    JCSystem.beginTransaction();
    replace(slot, Pool.NONE, Pool.NONE);
    JCSystem.commitTransaction();
    clearLabels(slot);
    Bytes.clear(persistent.typeIds, (short) (slot * TYPE_ID_LENGTH), TYPE_ID_LENGTH);
  }

  private void change(short index, short value) {
    if (roots[index] != value) {
      roots[index] = value;
    }
  }
}
