package org.veilcard.applet;

import javacard.framework.Util;

/** P = g^s, where the card derives g from a scope. Its response is the shared s^. */
final class Pseudonym extends Statement {
  private static final short LONGEST_SCOPE = 128;
  private static final short LENGTH = Ram.NUMBER_LENGTH;

  Pseudonym(RunningProof proof) {
    super(proof);
  }

  @Override
  void commit(short p2, short length) {
    Status.require(length <= LONGEST_SCOPE, Status.WRONG_LENGTH);
    proof.requireUserPin();
    proof.moves.mark(MoveList.CARD, MoveList.SECRET);
    proof.shareSecret(RunningProof.MASTER_SECRET);
    Subgroup.hashScope(parts, Ram.COMMAND, length);
    if (log.isOn()) {
      log.recordQuestion(a, Subgroup.SCOPE_HASH, (short) 0);
    }
    Subgroup.raiseToCofactor(parts);
    byte[] base = b;
    byte[] exponent = message;
    Util.arrayCopyNonAtomic(a, (short) 0, base, (short) 0, LENGTH);

    Idemix idemix = proof.idemix();
    Bytes.clear(exponent, (short) 0, LENGTH);
    proof.readSecret(exponent, (short) (LENGTH - Persistent.SECRET_LENGTH));
    parts.modulus2048.power(base, (short) 0, exponent, a);
    proof.park(LENGTH);

    idemix.masks.read(Masks.S_TILDE, idemix.sizes.mTildeBits, (short) 0, exponent, LENGTH);
    parts.modulus2048.power(base, (short) 0, exponent, a);
    proof.replyWithParked(LENGTH);
  }
}
