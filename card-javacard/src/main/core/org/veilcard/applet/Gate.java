package org.veilcard.applet;

import javacard.framework.JCSystem;
import javacard.framework.Util;

/**
 * ENTER and ACKNOWLEDGE.
 *
 * <p>Every entry is answered from a prepared showing, which is spent in the transaction that stores
 * the request. A repeated reply is computed from that showing and the same request, and so answers
 * the same challenge with the same bytes.
 */
final class Gate extends Component {
  // Outcomes other than the index of a candidate.
  private static final byte UNFINISHED = 0x10;
  private static final byte UNFINISHED_ELSEWHERE = 0x11;
  private static final byte PASSED_BACK = 0x12;
  private static final byte NOTHING_TO_SHOW = 0x13;
  private static final byte NOT_PREPARED = 0x14;

  private static final short MAY_COMPUTE = 1;
  private static final short TURNED_AWAY = 1;
  private static final short PASSBACK_SECONDS = 600;
  private static final short TAG_LENGTH = 16;

  /** The new entry is put together around the request, and stored in one write. */
  private static final short NEW_ENTRY = Ram.COMMAND - Entry.REQUEST;

  private final Schemes schemes;
  private final ShowHandler showing;
  private final ProofReply disclosure;
  private final Log log;
  private final StoredMac lossMac;
  private final byte[] entry;
  private final byte[] answered = Ram.bytes((short) 1);

  Gate(
      Parts parts,
      Schemes schemes,
      ShowHandler showing,
      ProofReply disclosure,
      Log log,
      Keys keys) {
    super(parts);
    this.schemes = schemes;
    this.showing = showing;
    this.disclosure = disclosure;
    this.log = log;
    lossMac = keys.loss;
    entry = persistent.entry;
  }

  /** A new channel has no entry of its own to acknowledge. */
  void startChannel() {
    answered[0] = 0;
  }

  /** ENTER. */
  void enter(short p2, short length) {
    Status.require(
        length == Entry.LONGEST_REQUEST || length == Entry.LONGEST_REQUEST - Entry.CANDIDATE_LENGTH,
        Status.WRONG_LENGTH);
    if (isRepeat(length)) {
      wallet.select(entry[Entry.SLOT]);
      showing.takeMask((short) (candidateOffset(entry[Entry.CANDIDATE]) + Entry.MASK));
      answer();
    } else if (isRecent()) {
      refuseSecondEntry();
    } else {
      // The gate has guessed at the last station and time, and missed. Like a PIN try, that costs
      // the entry at once, or the gate could go on until it hit.
      entry[Entry.STATE] = Entry.FORGOTTEN;
      enterAnew(p2, length);
    }
  }

  /** ACKNOWLEDGE. */
  void acknowledge(short p2, short length) {
    Status.requireLength(length, (short) 1);
    Status.require(answered[0] != 0, Status.WRONG_STATE);
    entry[Entry.STATE] = p2 == TURNED_AWAY ? Entry.FORGOTTEN : Entry.ACKNOWLEDGED;
    answered[0] = 0;
  }

  private boolean isRepeat(short length) {
    return entry[Entry.STATE] == Entry.UNACKNOWLEDGED
        && Util.getShort(entry, Entry.REQUEST_LENGTH) == length
        && Util.arrayCompare(entry, Entry.REQUEST, message, Ram.COMMAND, length) == 0;
  }

  /**
   * Same station, and 0 <= time - last time + 599 < 1199, modulo 2^32. There is no branch, as its
   * time would tell a gate whether the card last entered at its station.
   */
  private boolean isRecent() {
    byte[] message = this.message;
    byte[] entry = this.entry;
    short differences = Bytes.equalMask(entry[Entry.STATE], Entry.FORGOTTEN);
    short sum = PASSBACK_SECONDS - 1;
    for (short i = Entry.FIELD_LENGTH - 1; i >= 0; i--) {
      short now = (short) (Ram.COMMAND + Entry.STATION + i);
      short then = (short) (Entry.REQUEST + Entry.STATION + i);
      differences |= (short) (message[now] ^ entry[then]);
      sum +=
          (short)
              ((message[(short) (now + Entry.FIELD_LENGTH)] & 0xFF)
                  - (entry[(short) (then + Entry.FIELD_LENGTH)] & 0xFF));
      message[i] = (byte) sum;
      sum >>= 8;
    }
    short seconds = Util.getShort(message, (short) 2);
    short outside = (short) ((seconds | (short) (2 * PASSBACK_SECONDS - 2 - seconds)) >> 15);
    return (short) (differences | Util.getShort(message, (short) 0) | outside) == 0;
  }

  private void refuseSecondEntry() {
    short now = Ram.COMMAND + Entry.GATE;
    short then = Entry.REQUEST + Entry.GATE;
    if (entry[Entry.STATE] == Entry.ACKNOWLEDGED) {
      reply.addByte(PASSED_BACK);
    } else if (Util.arrayCompare(entry, then, message, now, Entry.FIELD_LENGTH) != 0) {
      reply.addByte(UNFINISHED_ELSEWHERE);
    } else {
      reply.addByte(UNFINISHED);
      reply.add(entry, (short) (Entry.REQUEST + Entry.NONCE), Entry.NONCE_LENGTH);
    }
  }

  private void enterAnew(short p2, short length) {
    byte candidate = 0;
    while (!canShow(candidateOffset(candidate))) {
      candidate++;
      if (candidateOffset(candidate) == (short) (Ram.COMMAND + length)) {
        reply.addByte(NOTHING_TO_SHOW);
        return;
      }
    }
    short mask = showing.takeMask((short) (candidateOffset(candidate) + Entry.MASK));
    showing.checkPermission(mask);

    CardScheme scheme = schemes.selected();
    short shelf = wallet.shelfFor(mask);
    if (wallet.head(shelf) == Pool.NONE) {
      if (p2 != MAY_COMPUTE) {
        reply.addByte(NOT_PREPARED);
        return;
      }
      shelf = showing.shelve(scheme.tokenPages() == 0 ? Wallet.NO_STACK : showing.tokenSource());
    }
    spend(shelf, scheme.preparedPages(credential.hiddenCount(mask)), candidate, length);
    answer();
  }

  private boolean canShow(short candidate) {
    return showing.select(candidate)
        && (schemes.selected().tokenPages() == 0
            || wallet.firstStack(Wallet.TOKENS, false) != Wallet.NO_STACK);
  }

  private void spend(short shelf, short pages, byte candidate, short length) {
    byte[] message = this.message;
    short record = wallet.head(shelf);
    message[NEW_ENTRY + Entry.STATE] = Entry.UNACKNOWLEDGED;
    message[NEW_ENTRY + Entry.CANDIDATE] = candidate;
    message[NEW_ENTRY + Entry.SLOT] = (byte) credential.slot();
    message[NEW_ENTRY + Entry.RECORD_PAGES] = (byte) pages;
    Util.setShort(message, (short) (NEW_ENTRY + Entry.RECORD), record);
    Util.setShort(message, (short) (NEW_ENTRY + Entry.REQUEST_LENGTH), length);
    drawRandom(message, (short) (NEW_ENTRY + Entry.SALT), Entry.SALT_LENGTH);

    JCSystem.beginTransaction();
    wallet.setHead(shelf, pool.skip(record, pages));
    Util.arrayCopy(message, NEW_ENTRY, entry, (short) 0, (short) (Entry.REQUEST + length));
    if (log.isOn()) {
      log.record((short) (Ram.COMMAND + Entry.STATION));
    }
    JCSystem.commitTransaction();
  }

  /** Replies from the stored entry alone, so that the first reply and its repeats cannot differ. */
  private void answer() {
    byte[] entry = this.entry;
    byte candidate = entry[Entry.CANDIDATE];
    short context = (short) (candidateOffset(candidate) - NEW_ENTRY + Entry.CONTEXT);
    short nonce = Util.arrayCopyNonAtomic(entry, context, message, Ram.COMMAND, Ram.HASH_LENGTH);
    Util.arrayCopyNonAtomic(entry, Entry.REQUEST, message, nonce, Entry.NONCE_LENGTH);

    CardScheme scheme = schemes.selected();
    short record = Util.getShort(entry, Entry.RECORD);
    scheme.frameGateChallenge(Ram.COMMAND);
    scheme.beginShowing(record, true, Ram.COMMAND);

    reply.addByte(candidate);
    reply.add(entry, Entry.SALT, Entry.SALT_LENGTH);
    // The request starts with the nonce, so salt ‖ nonce lie side by side.
    short tagged = Entry.SALT_LENGTH + Entry.NONCE_LENGTH;
    lossMac.get().sign(entry, Entry.SALT, tagged, message, reply.extend(TAG_LENGTH));
    disclosure.startProof(record, true);
    answered[0] = 1;
  }

  private static short candidateOffset(byte candidate) {
    return (short) (Ram.COMMAND + Entry.CANDIDATES + candidate * Entry.CANDIDATE_LENGTH);
  }
}
