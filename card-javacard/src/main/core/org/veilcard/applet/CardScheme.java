package org.veilcard.applet;

/**
 * The seam between the card and a credential scheme. The card looks after framing, access, storage
 * and spending; a scheme computes.
 *
 * <p>Methods work on the selected {@link Credential}, and find a command's data at {@link
 * Ram#COMMAND}. A scheme writes only into records that it is handed, which are not yet published.
 */
abstract class CardScheme extends Component {
  // Bits of a showing's form byte.
  static final byte FORM_PREPARED = 0x01;
  static final byte FORM_OFFSETS = 0x02;

  /** Context and nonce, which a gate's challenge consists of. */
  static final short GATE_CHALLENGE_LENGTH = Ram.HASH_LENGTH + LastEntry.NONCE_LENGTH;

  CardScheme(Parts parts) {
    super(parts);
  }

  /** The parts of the shared arithmetic that the scheme uses, as bits of {@link EngineCheck}. */
  byte needs() {
    return 0;
  }

  /**
   * Whether the chip runs the scheme. All that it {@link #needs} has passed its test before.
   *
   * @param choose whether the scheme may pick its routes, or must keep those it has
   */
  boolean selfTest(boolean choose) {
    return true;
  }

  /** Rebuilds key objects that are initialised once, if they are stale. May use a, b and c. */
  void refreshKeys() {}

  /** The pages of a one-time token, or 0 if the credential itself is shown again and again. */
  short tokenPages() {
    return 0;
  }

  short mostAttributes() {
    return Definition.MOST_ATTRIBUTES;
  }

  abstract short keyElements(short count);

  abstract short keyPages(short count);

  /** The length of the scheme's own part of a credential's record. */
  abstract short credentialLength(short count);

  /** Checks an element of the key, length first, and stores it. Leaves {@link Ram#kept} alone. */
  abstract void takeKeyElement(short index, short length);

  /** Adds what the card derives from a key, once its fingerprint has proved right. */
  abstract void finishKey();

  /**
   * Checks the value of an attribute in the message buffer, and puts its number into a[0 .. 31].
   * Equal numbers mean equal values. Leaves the command alone.
   */
  abstract void toNumber(short offset, short length, boolean text);

  /**
   * With tokens, at ISSUE BEGIN for a type that has a slot: how many this batch has delivered.
   *
   * @param definition where that lies in the message buffer
   */
  short resumeBatch(byte[] batch, short slot, short definition) {
    return 0;
  }

  /** With tokens, once all values are in: selects the stored credential if it has the same. */
  void joinStoredTokens() {}

  /** With tokens: publishes a complete one, in the caller's transaction. */
  void stackToken(short token, byte[] batch, boolean isFirst) {}

  /** The first ISSUE STEP for the selected credential, as a signed byte. */
  short firstStep() {
    return 0;
  }

  /**
   * Takes one ISSUE STEP. With tokens, step 1 starts a token and comes again after each.
   *
   * @param issuance knows the token to fill, and which values were carried over
   * @return whether the credential, or the token, is complete and checked
   */
  abstract boolean issueStep(Issuance issuance, short step, short length);

  /** The pages of a prepared showing. With tokens, it starts with a copy of its token. */
  abstract short preparedPages(short hiddenCount);

  /** Does all of a showing that needs no challenge. It may overwrite the message buffer. */
  abstract void prepare(short token, short record);

  /** Whether the showing under way is small and quick enough for {@link #prepareStep} at a gate. */
  boolean preparesAtGates() {
    return false;
  }

  /**
   * Where {@link #preparesAtGates}: does the next step of {@link #prepare}, for a card that may be
   * pulled away between steps. A cut must leave the record as it was before the step, or after it.
   * Leaves the command alone.
   *
   * @param first whether to start over, whatever the record holds
   * @return whether the showing is complete, which it may already have been
   */
  boolean prepareStep(short token, short record, boolean first) {
    return true;
  }

  /** Refuses challenge data of the wrong length. */
  abstract void checkChallenge(short offset, short length);

  /** Turns context ‖ nonce, in the message buffer, into challenge data at the same offset. */
  void frameGateChallenge(short offset) {}

  /**
   * Commits and fixes the challenge. It may overwrite the whole message buffer, and must leave
   * nothing there: the reply is added afterwards.
   *
   * @param record the prepared showing, or else the token or {@link Pool#NONE}
   * @param challenge where the challenge data lie in the message buffer
   */
  abstract void beginShowing(short record, boolean prepared, short challenge);

  /**
   * Adds as much of the proof to the reply as fits. The record is spent by now, but intact.
   *
   * @return whether the proof is complete
   */
  abstract boolean continueShowing(short record, boolean prepared);

  /**
   * The length of what {@link #continueShowing} has left, for a proof that can outgrow a segment.
   */
  short unsentLength() {
    return 0;
  }
}
