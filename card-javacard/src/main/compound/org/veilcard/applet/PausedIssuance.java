package org.veilcard.applet;

import javacard.framework.Util;

/**
 * An Idemix issuance that waits while a compound proof stands in for its ISSUE STEP 0. The proof
 * selects other credentials, so this remembers the one that is being issued.
 */
final class PausedIssuance extends Component {
  // Idemix has no batch of tokens, so these lie in its place.
  private static final short SLOT = 0;
  private static final short RECORD = 2;
  private static final short KEY = 4;

  private final Issuance issuance;
  private final short[] state;
  private final byte[] held;

  PausedIssuance(Issuance issuance) {
    super(issuance.parts);
    this.issuance = issuance;
    state = issuance.state;
    held = issuance.batch;
  }

  /** Begins a proof: keeps an issuance of this scheme that is at the right step, and no other. */
  void pauseOrAbandon(byte scheme) {
    if (awaitsCommitment() && credential.definition()[Definition.SCHEME] == scheme) {
      held[SLOT] = (byte) credential.slot();
      Util.setShort(held, RECORD, credential.record());
      Util.setShort(held, KEY, credential.key());
    } else {
      issuance.abandon();
    }
  }

  void abandon() {
    issuance.abandon();
  }

  /** Whether the next command in order is ISSUE STEP 0. */
  boolean awaitsCommitment() {
    return state[Issuance.EXPECTED] == Issuance.STEP && state[Issuance.INDEX] == 0;
  }

  /** The proof has done the work of ISSUE STEP 0. */
  void takeCommitment() {
    state[Issuance.INDEX]++;
  }

  short carried() {
    return state[Issuance.CARRIED];
  }

  /** Selects the credential being issued again, or none if there is no issuance. */
  void reselect() {
    if (state[Issuance.EXPECTED] == Issuance.NOTHING) {
      credential.deselect();
    } else {
      credential.select(held[SLOT], Util.getShort(held, RECORD), Util.getShort(held, KEY));
    }
  }
}
