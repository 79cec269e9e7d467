package org.veilcard.applet;

import javacard.framework.JCSystem;
import javacard.framework.Util;

/**
 * The four issuance commands. The key, the credential and each token are built in free pages, so
 * the card is as it was until {@link #store} commits.
 */
final class Issuance extends Component {
  // The next command that is in order.
  static final short NOTHING = 0;
  private static final short KEY_ELEMENT = 1;
  private static final short VALUES = 2;
  static final short STEP = 3;

  static final short EXPECTED = 0;
  static final short INDEX = 1;
  private static final short TOKEN = 2;

  static final short CARRIED = 3;

  // In ISSUE VALUES, a value that is carried over is this mark ‖ type id ‖ index.
  private static final byte CARRY_MARK = (byte) 0xFF;
  private static final short CARRY_LENGTH = 1 + Wallet.TYPE_ID_LENGTH + 1;

  private static final short FIRST_TOKEN_STEP = 1;
  private static final short DEFINITION = Ram.COMMAND + Wallet.BATCH_LENGTH;

  // A compound proof, which may stand in for a step, works on these too.
  final short[] state = Ram.shorts((short) 4);
  final byte[] batch = Ram.bytes(Wallet.BATCH_LENGTH);

  /** Handles the values that are carried over. It is built after this, and then set. */
  @SuppressWarnings("NullAway.Init")
  Extension compound;

  Issuance(Parts parts) {
    super(parts);
  }

  void abandon() {
    state[EXPECTED] = NOTHING;
    credential.deselect();
  }

  /** The record that the token under way is built in, from step 1 on. */
  short token() {
    return state[TOKEN];
  }

  /** The mask of the attributes whose values were carried over from stored credentials. */
  short carried() {
    return state[CARRIED];
  }

  /** ISSUE BEGIN. */
  void begin(short length) {
    byte[] message = this.message;
    short end = (short) (Ram.COMMAND + length);
    Status.requireLength(Definition.end(message, DEFINITION, end), end);
    byte code = message[DEFINITION + Definition.SCHEME];
    Status.require(schemes.supports(code), Status.UNSUPPORTED);
    CardScheme scheme = schemes.byCode(code);
    Definition.check(message, DEFINITION, scheme.tokenPages() != 0, scheme.mostAttributes());

    length = (short) (end - DEFINITION);
    sha256.doFinal(message, DEFINITION, length, a, (short) 0);
    short slot = wallet.find(a, (short) 0);
    Util.arrayCopyNonAtomic(message, Ram.COMMAND, batch, (short) 0, Wallet.BATCH_LENGTH);
    short delivered = 0;
    if (slot == Wallet.NO_SLOT) {
      slot = wallet.freeSlot();
      Status.require(slot != Wallet.NO_SLOT, Status.NO_ROOM);
    } else {
      delivered = scheme.resumeBatch(batch, slot, DEFINITION);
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
      Status.requireEqual(order, (short) 0, Status.BAD_VALUE);
      scheme.finishKey();
      expect(VALUES);
    }
  }

  /** ISSUE VALUES. */
  void takeValues(short length) {
    Status.requireEqual(state[EXPECTED], VALUES, Status.WRONG_STATE);
    byte[] message = this.message;
    short count = credential.count();
    short end = (short) (Ram.COMMAND + length);
    CardScheme scheme = schemes.selected();
    for (short field = Ram.COMMAND; field < end; ) {
      boolean carries = message[field] == CARRY_MARK && scheme.tokenPages() == 0;
      short next = carries ? (short) (field + CARRY_LENGTH) : Definition.after(message, field);
      Status.require(next <= end && state[INDEX] < count, Status.WRONG_LENGTH);
      short attribute = ++state[INDEX];
      if (carries) {
        compound.carryOver(attribute, field);
        state[CARRIED] |= (short) (1 << attribute);
      } else {
        takeValue(scheme, attribute, field);
      }
      field = next;
    }
    if (state[INDEX] == count) {
      scheme.joinStoredTokens();
      expect(STEP);
      state[INDEX] = scheme.firstStep();
    }
  }

  private void takeValue(CardScheme scheme, short attribute, short field) {
    short record = credential.record();
    short text = Util.getShort(credential.definition(), Definition.TEXT);
    short length = (short) (message[field] & 0xFF);
    Status.requireValid(length <= Credential.valueWidth(text, attribute));

    scheme.toNumber((short) (field + 1), length, (text & (short) (1 << attribute)) != 0);
    short offset = Credential.numberOffset(attribute);
    pool.write(record, offset, a, (short) 0, Credential.NUMBER_LENGTH);
    offset = Credential.valueOffset(scheme, credential.count(), text, attribute);
    pool.write(record, offset, message, (short) (field + 1), length);
    credential.definition()[(short) (Credential.lengthsOffset(credential.count()) + attribute)] =
        (byte) length;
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
      store(scheme);
      state[INDEX] = FIRST_TOKEN_STEP;
      if (!hasTokens) {
        abandon();
      }
    }
  }

  private void store(CardScheme scheme) {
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
    scheme.stackToken(state[TOKEN], batch, isNew);
    JCSystem.commitTransaction();
    if (isNew) {
      wallet.clearLabels(slot);
    }
  }

  private void expect(short next) {
    state[EXPECTED] = next;
    state[INDEX] = 0;
  }
}
