package org.veilcard.applet;

import javacard.framework.JCSystem;
import javacard.framework.Util;

/**
 * The four issuance commands. The key, the credential and each token are built in free pages, so
 * the card is as it was until {@link #store} commits.
 */
final class Issuance extends Component {
  // The next command that is in order.
  private static final short NOTHING = 0;
  private static final short KEY_ELEMENT = 1;
  private static final short VALUES = 2;
  private static final short STEP = 3;

  private static final short EXPECTED = 0;
  private static final short INDEX = 1;
  private static final short TOKEN = 2;

  private static final short CARRIED = 3;

  // In ISSUE VALUES, a value that is carried over is this mark ‖ type id ‖ index.
  private static final byte CARRY_MARK = (byte) 0xFF;
  private static final short CARRY_LENGTH = 1 + Wallet.TYPE_ID_LENGTH + 1;

  // Without tokens there is no batch, and its place remembers the credential being issued.
  private static final short HELD_SLOT = 0;
  private static final short HELD_RECORD = 2;
  private static final short HELD_KEY = 4;

  private static final short FIRST_TOKEN_STEP = 1;
  private static final short DEFINITION = Ram.COMMAND + Wallet.BATCH_LENGTH;

  private final Schemes schemes;

  private final short[] state = Ram.shorts((short) 4);
  private final byte[] batch = Ram.bytes(Wallet.BATCH_LENGTH);

  Issuance(Parts parts, Schemes schemes) {
    super(parts);
    this.schemes = schemes;
  }

  void abandon() {
    state[EXPECTED] = NOTHING;
    credential.deselect();
  }

  /** Whether the next command in order is ISSUE STEP 0, for which a compound proof may stand. */
  boolean awaitsCommitment() {
    return state[EXPECTED] == STEP && state[INDEX] == 0;
  }

  /** A compound proof has done the work of ISSUE STEP 0. */
  void takeCommitment() {
    state[INDEX]++;
  }

  /** The record that the token under way is built in, from step 1 on. */
  short token() {
    return state[TOKEN];
  }

  /** The mask of the attributes whose values were carried over from stored credentials. */
  short carried() {
    return state[CARRIED];
  }

  /** Selects the Idemix credential being issued again, or none if there is no issuance. */
  void reselect() {
    if (state[EXPECTED] == NOTHING) {
      credential.deselect();
    } else {
      credential.select(
          batch[HELD_SLOT], Util.getShort(batch, HELD_RECORD), Util.getShort(batch, HELD_KEY));
    }
  }

  /** ISSUE BEGIN. */
  void begin(short length) {
    byte[] message = this.message;
    short end = (short) (Ram.COMMAND + length);
    Status.require(Definition.end(message, DEFINITION, end) == end, Status.WRONG_LENGTH);
    byte code = message[DEFINITION + Definition.SCHEME];
    Status.require(schemes.supports(code), Status.UNSUPPORTED);
    CardScheme scheme = schemes.byCode(code);
    boolean hasTokens = scheme.tokenPages() != 0;
    Definition.check(message, DEFINITION, hasTokens, scheme.mostAttributes());

    length = (short) (end - DEFINITION);
    sha256.doFinal(message, DEFINITION, length, a, (short) 0);
    short slot = wallet.find(a, (short) 0);
    Util.arrayCopyNonAtomic(message, Ram.COMMAND, batch, (short) 0, Wallet.BATCH_LENGTH);
    short delivered = 0;
    if (slot == Wallet.NO_SLOT) {
      slot = wallet.freeSlot();
      Status.require(slot != Wallet.NO_SLOT, Status.NO_ROOM);
    } else if (hasTokens && wallet.root(slot, Wallet.RECORD) != Pool.NONE) {
      // Whether a top-up is accepted tells whether its values are the stored ones.
      boolean guarded = Util.getShort(message, (short) (DEFINITION + Definition.GUARDED)) != 0;
      Status.require(!guarded || session.hasAny(Session.USER), Status.DENIED);
      delivered = delivered(slot);
    }

    short count = message[DEFINITION + Definition.COUNT];
    short key = wallet.findKey(message, DEFINITION);
    boolean keyNeeded = key == Pool.NONE;
    if (keyNeeded) {
      key = parts.allocator.allocate(scheme.keyPages(count), Pool.NONE);
      credential.holdKey(key);
      startFingerprint();
    }
    short text = Util.getShort(message, (short) (DEFINITION + Definition.TEXT));
    short recordLength = Credential.valueOffset(scheme, count, text, (short) (count + 1));
    short record = parts.allocator.allocate(Pool.pagesFor(recordLength), Pool.NONE);
    pool.write(record, (short) 0, message, DEFINITION, length);
    credential.select(slot, record, key);
    state[CARRIED] = 0;
    if (!hasTokens) {
      batch[HELD_SLOT] = (byte) slot;
      Util.setShort(batch, HELD_RECORD, record);
      Util.setShort(batch, HELD_KEY, key);
    }

    expect(keyNeeded ? KEY_ELEMENT : VALUES);
    reply.addByte(keyNeeded ? (byte) 1 : 0);
    reply.addShort(delivered);
  }

  /** F_0 = scheme ‖ count ‖ zeros. */
  private void startFingerprint() {
    Bytes.clear(kept);
    Util.arrayCopyNonAtomic(message, DEFINITION, kept, (short) 0, (short) 2);
  }

  /** ISSUE KEY. */
  void takeKeyElement(short index, short length) {
    Status.require(state[EXPECTED] == KEY_ELEMENT && index == state[INDEX], Status.WRONG_STATE);
    byte[] fingerprint = kept;
    sha256.update(fingerprint, (short) 0, Ram.HASH_LENGTH);
    sha256.doFinal(message, Ram.COMMAND, length, fingerprint, (short) 0);

    CardScheme scheme = schemes.selected();
    scheme.takeKeyElement(index, length);
    state[INDEX]++;
    if (state[INDEX] == scheme.keyElements(credential.count())) {
      byte[] definition = credential.definition();
      short order =
          Util.arrayCompare(
              fingerprint, (short) 0, definition, Definition.FINGERPRINT, Ram.HASH_LENGTH);
      Status.require(order == 0, Status.BAD_VALUE);
      scheme.finishKey();
      expect(VALUES);
    }
  }

  /** ISSUE VALUES. */
  void takeValues(short length, Extension compound) {
    Status.require(state[EXPECTED] == VALUES, Status.WRONG_STATE);
    byte[] message = this.message;
    short count = credential.count();
    short end = (short) (Ram.COMMAND + length);
    boolean hasTokens = schemes.selected().tokenPages() != 0;
    for (short field = Ram.COMMAND; field < end; ) {
      boolean carries = !hasTokens && message[field] == CARRY_MARK;
      short next = carries ? (short) (field + CARRY_LENGTH) : Definition.after(message, field);
      Status.require(next <= end && state[INDEX] < count, Status.WRONG_LENGTH);
      short attribute = ++state[INDEX];
      if (carries) {
        compound.carryOver(attribute, field);
        state[CARRIED] |= (short) (1 << attribute);
      } else {
        takeValue(attribute, field);
      }
      field = next;
    }
    if (state[INDEX] == count) {
      if (hasTokens) {
        joinStoredTokens();
      }
      expect(STEP);
      state[INDEX] = schemes.selected().firstStep();
    }
  }

  private void takeValue(short attribute, short field) {
    CardScheme scheme = schemes.selected();
    short record = credential.record();
    short text = Util.getShort(credential.definition(), Definition.TEXT);
    short length = (short) (message[field] & 0xFF);
    Status.require(length <= Credential.valueWidth(text, attribute), Status.BAD_VALUE);

    scheme.toNumber((short) (field + 1), length, (text & (short) (1 << attribute)) != 0);
    short offset = Credential.numberOffset(attribute);
    pool.write(record, offset, a, (short) 0, Credential.NUMBER_LENGTH);
    offset = Credential.valueOffset(scheme, credential.count(), text, attribute);
    pool.write(record, offset, message, (short) (field + 1), length);
    credential.definition()[(short) (Credential.lengthsOffset(credential.count()) + attribute)] =
        (byte) length;
  }

  /** Goes on with the stored credential if it has these values. Paid tokens are never dropped. */
  private void joinStoredTokens() {
    short stored = wallet.root(credential.slot(), Wallet.RECORD);
    if (stored == Pool.NONE) {
      return;
    }
    byte[] a = this.a;
    byte[] b = this.b;
    short differences = 0;
    for (short attribute = 1; attribute <= credential.count(); attribute++) {
      short offset = Credential.numberOffset(attribute);
      pool.read(stored, offset, a, (short) 0, Credential.NUMBER_LENGTH);
      pool.read(credential.record(), offset, b, (short) 0, Credential.NUMBER_LENGTH);
      differences |= Bytes.differences(a, b, Credential.NUMBER_LENGTH);
    }
    if (differences == 0) {
      wallet.select(credential.slot());
    } else if (!schemes.selected().replacesOtherTokens()) {
      short stack = wallet.firstStack(Wallet.TOKENS, false);
      Status.require(stack == Wallet.NO_STACK, Status.OTHER_TOKENS);
    }
  }

  /** ISSUE STEP. */
  void step(short step, short length) {
    Status.require(state[EXPECTED] == STEP && (byte) step == state[INDEX], Status.WRONG_STATE);
    CardScheme scheme = schemes.selected();
    boolean hasTokens = scheme.tokenPages() != 0;
    Status.require(step != 0 || state[CARRIED] == 0, Status.WRONG_STATE);
    if (hasTokens && step == FIRST_TOKEN_STEP) {
      // The first token of a new record starts a stack of its own, in place of any other.
      boolean joins = credential.record() == wallet.root(credential.slot(), Wallet.RECORD);
      short next = joins ? wallet.head(wallet.stack(Wallet.TOKENS)) : Pool.NONE;
      state[TOKEN] = parts.allocator.allocate(scheme.tokenPages(), next);
    }
    state[INDEX]++;
    if (scheme.issueStep(this, step, length)) {
      store(hasTokens);
      state[INDEX] = FIRST_TOKEN_STEP;
      if (!hasTokens) {
        abandon();
      }
    }
  }

  private void store(boolean withToken) {
    short slot = credential.slot();
    short stored = wallet.root(slot, Wallet.RECORD);
    boolean isNew = stored != credential.record();
    if (stored == Pool.NONE) {
      // A scheme may keep the state of a batch in a, b and c, so the id goes elsewhere.
      byte[] definition = credential.definition();
      short length = Definition.end(definition, (short) 0, Pool.PAGE);
      sha256.doFinal(definition, (short) 0, length, message, (short) 0);
      wallet.name(slot, message);
    }

    JCSystem.beginTransaction();
    if (isNew) {
      wallet.replace(slot, credential.record(), credential.key());
    }
    if (withToken) {
      wallet.setHead(wallet.stack(Wallet.TOKENS), state[TOKEN]);
      byte[] batches = persistent.batches;
      short delivered = isNew ? 1 : (short) (delivered(slot) + 1);
      short offset =
          Util.arrayCopy(batch, (short) 0, batches, batchOffset(slot), Wallet.BATCH_LENGTH);
      Util.setShort(batches, offset, delivered);
    }
    JCSystem.commitTransaction();
    if (isNew) {
      wallet.clearLabels(slot);
    }
  }

  /** How many tokens this issuance's batch has brought to the slot. */
  private short delivered(short slot) {
    byte[] batches = persistent.batches;
    short offset = batchOffset(slot);
    if (Util.arrayCompare(batches, offset, batch, (short) 0, Wallet.BATCH_LENGTH) != 0) {
      return 0;
    }
    return Util.getShort(batches, (short) (offset + Wallet.BATCH_LENGTH));
  }

  private static short batchOffset(short slot) {
    return (short) (slot * Wallet.BATCH_RECORD_LENGTH);
  }

  private void expect(short next) {
    state[EXPECTED] = next;
    state[INDEX] = 0;
  }
}
