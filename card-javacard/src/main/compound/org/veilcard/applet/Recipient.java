package org.veilcard.applet;

import javacard.framework.Util;

/**
 * The commitment of an issuance, in place of ISSUE STEP 0. Over the carried attributes, each with
 * the mask that it has in its source:
 *
 * <pre>U = S^v' R_0^s ∏ R_j^m_j        U~ = S^v'~ R_0^s~ ∏ R_j^m_j~</pre>
 */
final class Recipient extends Statement {
  private final PausedIssuance issuance;

  Recipient(RunningProof proof, PausedIssuance issuance) {
    super(proof);
    this.issuance = issuance;
  }

  @Override
  void commit(short p2, short length) {
    selectIssuance(length);
    proof.course[RunningProof.HAS_ISSUANCE] = 1;
    Idemix idemix = proof.idemix();
    proof.moves.mark(MoveList.CARD, MoveList.ISSUANCE);
    idemix.issuance.chooseSecret();
    proof.shareSecret(credential.record());
    idemix.key.select();
    idemix.issuance.beginU();
    finishWithCarried(false);
    proof.park(idemix.sizes.n);
    idemix.issuance.beginUTilde();
    finishWithCarried(true);
    proof.replyWithBoth(idemix.sizes.n);
  }

  /** The issuance goes on under the proof's seed, and takes over the challenge's place. */
  @Override
  void respond(short p2, short length) {
    Status.require(proof.course[RunningProof.HAS_ISSUANCE] != 0, Status.WRONG_STATE);
    selectIssuance(length);
    Util.arrayCopyNonAtomic(message, Ram.COMMAND, kept, (short) 0, length);
    Idemix idemix = proof.idemix();
    idemix.issuance.addNonce();
    idemix.responses.addForBlinding(Masks.V_PRIME, Masks.V_PRIME_TILDE);
    proof.course[RunningProof.PHASE] = RunningProof.IDLE;
    issuance.takeCommitment();
  }

  private void selectIssuance(short length) {
    Status.require(issuance.awaitsCommitment(), Status.WRONG_STATE);
    Status.requireLength(length, Ram.HASH_LENGTH);
    issuance.reselect();
  }

  private void finishWithCarried(boolean masks) {
    IdemixKey key = proof.key();
    byte[] definition = credential.definition();
    for (short attribute = 1; attribute <= credential.count(); attribute++) {
      if ((issuance.carried() & (short) (1 << attribute)) == 0) {
        continue;
      }
      if (masks) {
        short slot = CarryOver.sourceSlot(definition, attribute);
        short source = CarryOver.sourceAttribute(definition, attribute);
        short variable = Masks.ownedBy(slot, Masks.ofAttribute(source));
        key.includeMaskPower(key.r(attribute), (short) 0, variable, proof.maskBits(slot, source));
      } else {
        ExtraPowers.includeAttribute(key, key.r(attribute), attribute);
      }
    }
    key.finishCommitment();
  }
}
