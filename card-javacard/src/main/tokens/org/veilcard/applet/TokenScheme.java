package org.veilcard.applet;

import javacard.framework.Util;

/**
 * A scheme whose credentials are one-time tokens. They arrive in batches, and a slot remembers its
 * latest batch with how many tokens that has delivered, so that an interrupted one can go on.
 */
abstract class TokenScheme extends CardScheme {
  TokenScheme(Parts parts) {
    super(parts);
  }

  /**
   * Whether tokens with new values may take the place of stored ones, which are then worth nothing.
   */
  boolean replacesOtherTokens() {
    return false;
  }

  @Override
  final short resumeBatch(byte[] batch, short slot, short definition) {
    if (wallet.root(slot, Wallet.RECORD) == Pool.NONE) {
      return 0;
    }
    // Whether a top-up is accepted tells whether its values are the stored ones.
    if (Util.getShort(message, (short) (definition + Definition.GUARDED)) != 0) {
      Status.require(session.hasAny(Session.USER), Status.DENIED);
    }
    return delivered(batch, (short) (slot * Wallet.BATCH_RECORD_LENGTH));
  }

  /** Goes on with the stored credential if it has these values. Paid tokens are never dropped. */
  @Override
  final void joinStoredTokens() {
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
    } else if (!replacesOtherTokens()) {
      short stack = wallet.firstStack(Wallet.TOKENS, false);
      Status.requireEqual(stack, Wallet.NO_STACK, Status.OTHER_TOKENS);
    }
  }

  @Override
  final void stackToken(short token, byte[] batch, boolean isFirst) {
    wallet.setHead(wallet.stack(Wallet.TOKENS), token);
    byte[] batches = persistent.batches;
    short offset = (short) (credential.slot() * Wallet.BATCH_RECORD_LENGTH);
    short count = isFirst ? 1 : (short) (delivered(batch, offset) + 1);
    Util.setShort(
        batches, Util.arrayCopy(batch, (short) 0, batches, offset, Wallet.BATCH_LENGTH), count);
  }

  /** How many tokens a batch has brought to the slot whose record of batches lies here. */
  private short delivered(byte[] batch, short offset) {
    byte[] batches = persistent.batches;
    if (Util.arrayCompare(batches, offset, batch, (short) 0, Wallet.BATCH_LENGTH) != 0) {
      return 0;
    }
    return Util.getShort(batches, (short) (offset + Wallet.BATCH_LENGTH));
  }
}
