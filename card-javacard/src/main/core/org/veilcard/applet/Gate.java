package org.veilcard.applet;

import javacard.framework.JCSystem;
import javacard.framework.Util;

/**
 * A tap: ENTER, ASK, ACKNOWLEDGE or RECEIPT, and REFILL. No reply is ever repeated, so no value is
 * in two taps.
 *
 * <p>A showing that fits is prepared in the pool's spare pages, which no record ever takes: after
 * the last gate opened, as far as the card stayed, and for the rest now. So a tap allocates
 * nothing, and a full card does the same work as an empty one. The write that stores the entry also
 * spends that showing, before its masks meet the challenge.
 */
final class Gate extends Component {
  // An outcome below these is a candidate's index + 4 × how far its showing was prepared.
  private static final byte UNFINISHED = 0x10;
  private static final byte UNFINISHED_ELSEWHERE = 0x11;
  private static final byte PASSED_BACK = 0x12;
  private static final byte NOTHING_TO_SHOW = 0x13;
  private static final byte NOT_PREPARED = 0x14;
  private static final byte TRANSFER = 0x15;
  private static final byte TOKEN_SPENT = 0x16;
  private static final byte NOTHING_SPENT = 0x17;
  private static final byte NO = 0x18;
  private static final byte YES = 0x19;

  // P2 of ENTER, ASK and ACKNOWLEDGE.
  private static final short PREPARED_ONLY = 0;
  static final short TO_INSPECT = 2;
  private static final short FOR_RETRY = 0;
  private static final short TURNED_AWAY = 1;

  // A candidate: type id ‖ mask ‖ context.
  private static final short MASK = Wallet.TYPE_ID_LENGTH;
  private static final short CONTEXT = MASK + 2;
  private static final short CANDIDATE_LENGTH = CONTEXT + Ram.HASH_LENGTH;

  private static final short SALT_LENGTH = 16;
  private static final short DRAFT = LastEntry.DRAFT;

  // Values of STAGE: what this channel's tap may do next.
  private static final short IDLE = 0;
  private static final short MAY_RETRY = 1;
  private static final short MAY_REFILL = 2;
  private static final short MAY_ACKNOWLEDGE = 3;
  private static final short MAY_ACKNOWLEDGE_AND_REFILL = 4;

  private static final short STAGE = 0;
  private static final short SPENT_TOKEN = 1;

  private final LastEntry last;
  private final ShowHandler showing;
  private final ProofReply disclosure;
  private final StoredMac lossMac;
  private final byte[] entry;
  private final short[] state = Ram.shorts((short) 2);

  Gate(Parts parts, ShowHandler showing, ProofReply disclosure, Keys keys) {
    super(parts);
    this.showing = showing;
    this.disclosure = disclosure;
    lossMac = keys.loss;
    last = new LastEntry(parts);
    entry = last.stored;
  }

  /** A new channel has no entry of its own to acknowledge. */
  void startChannel() {
    state[STAGE] = IDLE;
  }

  /** Must come before any change of credentials or tokens, as the spare is made from those. */
  void dropSpare() {
    entry[LastEntry.READINESS] = LastEntry.UNPREPARED;
  }

  /** Comes before a gate's SHOW, with which it could otherwise drain or count a shelf unseen. */
  void noteShow() {
    last.note(LastEntry.SHOW_COUNT);
  }

  /** ENTER. */
  void enter(short p2, short length) {
    short terms = (short) (message[Ram.COMMAND + LastEntry.TERM_COUNT] & 0xFF);
    short candidate = (short) (Ram.COMMAND + LastEntry.TERMS + terms * LastEntry.TERM_LENGTH);
    short end = (short) (Ram.COMMAND + length);
    Status.require(
        candidate < end && (short) (end - candidate) % CANDIDATE_LENGTH == 0, Status.WRONG_LENGTH);
    state[STAGE] = IDLE;
    if (p2 != TO_INSPECT) {
      short recent = last.isRecent();
      short matches = (short) (recent | last.allowsTransfer(candidate));
      // A gate that misses loses the entry, or it could search for the last station and time.
      if ((last.spendQuestion(matches) & matches) != 0) {
        answer(recent != 0 ? refuseSecondEntry() : transfer());
        return;
      }
    }
    for (short index = 0; candidate < end; index++) {
      if (showing.select(candidate)) {
        CardScheme scheme = schemes.selected();
        short tokens = tokenStack(scheme);
        if (scheme.tokenPages() == 0 || (tokens != Wallet.NO_STACK && p2 != TO_INSPECT)) {
          show(scheme, tokens, candidate, index, p2);
          return;
        }
      }
      candidate += CANDIDATE_LENGTH;
    }
    answer(NOTHING_TO_SHOW);
  }

  /** ASK: whether the entry answered a torn request, or was later than a time. */
  void ask(short p2, short length) {
    short subject = Ram.COMMAND + LastEntry.NONCE_LENGTH;
    short yes;
    byte outcome = YES;
    if (p2 == FOR_RETRY) {
      Status.requireLength(length, (short) (2 * LastEntry.NONCE_LENGTH));
      Status.requireEqual(state[STAGE], MAY_RETRY, Status.WRONG_STATE);
      // The gate names its request by a salted hash, so that not even its nonce is in two taps.
      sha256.update(message, Ram.COMMAND, LastEntry.NONCE_LENGTH);
      sha256.doFinal(entry, LastEntry.REQUEST, LastEntry.NONCE_LENGTH, a, (short) 0);
      yes =
          Bytes.equalMask(
              Util.arrayCompare(a, (short) 0, message, subject, LastEntry.NONCE_LENGTH), (short) 0);
      outcome = entry[LastEntry.FARE];
    } else {
      Status.requireLength(length, (short) (LastEntry.NONCE_LENGTH + LastEntry.FIELD_LENGTH));
      // Only a gate's acknowledgement says that an unpaid entry was admitted.
      short unproven =
          (short)
              (-entry[LastEntry.UNACKNOWLEDGED]
                  & Bytes.equalMask(entry[LastEntry.FARE], NOTHING_SPENT));
      short later = last.highDifference(subject, (short) (LastEntry.REQUEST + LastEntry.TIME));
      yes = (short) ((later >> 15) & ~unproven);
    }
    yes &= last.spendQuestion((short) -1);
    last.note(LastEntry.QUESTION_COUNT);
    if (yes != 0 && p2 == FOR_RETRY) {
      state[STAGE] = MAY_ACKNOWLEDGE;
    }
    answer(yes != 0 ? outcome : NO);
  }

  /** ACKNOWLEDGE. */
  void acknowledge(short p2, short length) {
    Status.requireLength(length, (short) 1);
    endEntry(true, p2 != TURNED_AWAY);
  }

  /** RECEIPT: admits as ACKNOWLEDGE does, but in the clear, which saves the rider 9 ms. */
  void takeReceipt(Channel channel, short length) {
    Status.requireLength(length, Channel.MAC_LENGTH);
    endEntry(channel.isReceipt(), true);
  }

  private void endEntry(boolean authentic, boolean admitted) {
    short stage = state[STAGE];
    Status.require(stage >= MAY_ACKNOWLEDGE, Status.WRONG_STATE);
    // A receipt gets one try.
    state[STAGE] = IDLE;
    Status.require(authentic, Status.WRONG_STATE);
    last.acknowledge(admitted);
    if (admitted && stage == MAY_ACKNOWLEDGE_AND_REFILL) {
      state[STAGE] = MAY_REFILL;
    }
  }

  /** REFILL: prepares the spare showing, and keeps each step, as the card may leave at any time. */
  void refill(short length) {
    Status.requireLength(length, (short) 1);
    if (state[STAGE] != MAY_REFILL) {
      return;
    }
    state[STAGE] = IDLE;
    wallet.select(entry[LastEntry.SLOT]);
    credential.disclose(Util.getShort(entry, LastEntry.MASK));
    CardScheme scheme = schemes.selected();
    // With no token left, the spent one stands in: the work must not tell that it was the last.
    short token = wallet.head(tokenStack(scheme));
    token |= (short) (state[SPENT_TOKEN] & Bytes.equalMask(token, Pool.NONE));
    for (boolean first = true; !scheme.prepareStep(token, pool.spare, first); first = false) {
      entry[LastEntry.READINESS] = LastEntry.PARTLY_PREPARED;
    }
    entry[LastEntry.READINESS] = LastEntry.PREPARED;
  }

  private byte refuseSecondEntry() {
    last.note(LastEntry.QUESTION_COUNT);
    state[STAGE] = MAY_RETRY;
    if (entry[LastEntry.UNACKNOWLEDGED] == 0) {
      return PASSED_BACK;
    }
    return last.compareField(LastEntry.GATE) == 0 ? UNFINISHED : UNFINISHED_ELSEWHERE;
  }

  private byte transfer() {
    last.draft(TRANSFER, LastEntry.TRANSFER_COUNT);
    message[DRAFT + LastEntry.TRANSFERS]++;
    last.storeDraft();
    state[STAGE] = MAY_ACKNOWLEDGE;
    return TRANSFER;
  }

  /**
   * Shows the selected credential: from a shelf that a desk has filled, else from the spare pages,
   * else afresh. An inspector always gets a fresh showing, which spends nothing.
   *
   * @param stack where its next token lies, or {@link Wallet#NO_STACK}
   */
  private void show(CardScheme scheme, short stack, short candidate, short index, short p2) {
    short mask = showing.takeMask((short) (candidate + MASK));
    showing.checkPermission(mask);
    short record = wallet.head(stack);
    byte readiness = LastEntry.UNPREPARED;
    boolean prepared = false;
    if (p2 != TO_INSPECT) {
      boolean fitsSpare = scheme.preparesAtGates();
      short shelf = wallet.shelfFor(mask);
      state[SPENT_TOKEN] = record;
      prepared = true;
      if (wallet.head(shelf) != Pool.NONE) {
        stack = shelf;
        record = wallet.head(shelf);
        readiness = LastEntry.PREPARED;
      } else if (fitsSpare) {
        readiness = completeSpare(scheme, record, mask);
        record = pool.spare;
      } else if (p2 == PREPARED_ONLY) {
        answer(NOT_PREPARED);
        return;
      } else {
        prepared = false;
      }
      draftEntry(scheme, candidate, readiness);
      state[STAGE] = fitsSpare ? MAY_ACKNOWLEDGE_AND_REFILL : MAY_ACKNOWLEDGE;
    }
    spend(scheme, stack, p2);

    // The challenge data are context ‖ nonce.
    ram.move(Ram.COMMAND, (short) (Ram.COMMAND + Ram.HASH_LENGTH), LastEntry.NONCE_LENGTH);
    ram.move((short) (candidate + CONTEXT), Ram.COMMAND, Ram.HASH_LENGTH);
    scheme.frameGateChallenge(Ram.COMMAND);
    scheme.beginShowing(record, prepared, Ram.COMMAND);
    answer((byte) (index + 4 * readiness));
    disclosure.startProof(record, prepared);
  }

  /** Does the steps that the last refill did not get to, and returns how far that had come. */
  private byte completeSpare(CardScheme scheme, short token, short mask) {
    if (entry[LastEntry.SLOT] != credential.slot()
        || Util.getShort(entry, LastEntry.MASK) != mask) {
      dropSpare();
    }
    byte readiness = entry[LastEntry.READINESS];
    if (readiness != LastEntry.PREPARED) {
      boolean first = readiness == LastEntry.UNPREPARED;
      while (!scheme.prepareStep(token, pool.spare, first)) {
        first = false;
      }
    }
    return readiness;
  }

  private void draftEntry(CardScheme scheme, short candidate, byte readiness) {
    boolean paid = scheme.tokenPages() != 0;
    last.draft(paid ? TOKEN_SPENT : NOTHING_SPENT, readiness);
    message[DRAFT + LastEntry.TRANSFERS] = paid ? 0 : LastEntry.MOST_TRANSFERS;
    message[DRAFT + LastEntry.READINESS] = LastEntry.UNPREPARED;
    message[DRAFT + LastEntry.SLOT] = (byte) credential.slot();
    ram.move((short) (candidate + MASK), (short) (DRAFT + LastEntry.MASK), (short) 2);
    ram.move(candidate, (short) (DRAFT + LastEntry.PAID_TYPE), LastEntry.TYPE_PREFIX_LENGTH);
    ram.move(
        (short) (Ram.COMMAND + LastEntry.TIME),
        (short) (DRAFT + LastEntry.PAID_TIME),
        LastEntry.FIELD_LENGTH);
  }

  /** Takes the top of the stack, and stores the entry and the log's record: all or none. */
  private void spend(CardScheme scheme, short stack, short p2) {
    boolean logs = log.isOn();
    boolean several = logs || stack != Wallet.NO_STACK;
    if (several) {
      JCSystem.beginTransaction();
      showing.pop(stack, scheme);
    }
    if (p2 != TO_INSPECT) {
      last.storeDraft();
    }
    if (logs) {
      log.record((short) (Ram.COMMAND + LastEntry.STATION));
    }
    if (several) {
      JCSystem.commitTransaction();
    }
  }

  /** The stack with the selected credential's next token, or {@link Wallet#NO_STACK}. */
  private short tokenStack(CardScheme scheme) {
    return scheme.tokenPages() == 0 ? Wallet.NO_STACK : wallet.firstStack(Wallet.TOKENS, false);
  }

  /** Every reply starts with outcome ‖ salt ‖ CMAC(loss code, salt). */
  private void answer(byte outcome) {
    short salt = (short) (reply.extend((short) (1 + 2 * SALT_LENGTH)) + 1);
    message[(short) (salt - 1)] = outcome;
    drawRandom(message, salt, SALT_LENGTH);
    lossMac.get().sign(message, salt, SALT_LENGTH, message, (short) (salt + SALT_LENGTH));
  }
}
