package org.veilcard.card.channel;

import org.jspecify.annotations.Nullable;
import org.veilcard.card.wire.FieldReader;
import org.veilcard.card.wire.MalformedReplyException;

/** What a terminal needs to open a channel in one role. */
public final class ChannelKey {
  private static final int FIRST_DESK = 2;
  private static final int HOLDER = 4;

  private final int p2;
  private final byte[] key;
  private final @Nullable DeskKey deskKey;

  private ChannelKey(int p2, byte[] key, @Nullable DeskKey deskKey) {
    this.p2 = p2;
    this.key = key.clone();
    this.deskKey = deskKey;
  }

  /** A gate with the key in the card's slot 0 or 1. */
  public static ChannelKey gate(int slot, byte[] gateKey) {
    return new ChannelKey(slot, gateKey, null);
  }

  /** A desk with its private key, and the gate key in the card's slot 0 or 1. */
  public static ChannelKey desk(int slot, byte[] gateKey, DeskKey deskKey) {
    return new ChannelKey(FIRST_DESK + slot, gateKey, deskKey);
  }

  /** The card's holder. */
  public static ChannelKey holder(byte[] holderCode) {
    return new ChannelKey(HOLDER, holderCode, null);
  }

  /** The parameter of OPEN CHANNEL. */
  public int p2() {
    return p2;
  }

  /** Whether the role is a gate's. */
  public boolean isGate() {
    return p2 < FIRST_DESK;
  }

  /** Whether the role is the holder's. */
  public boolean isHolder() {
    return p2 == HOLDER;
  }

  /** A gate's quick channel, which follows from the card's reply to GREET. */
  public SecureChannel establishQuickly(byte[] greeting) throws MalformedReplyException {
    FieldReader in = new FieldReader(greeting, "greeting");
    byte[] cardNonce = in.bytes(SecureChannel.CHAINED_BYTES);
    in.end();
    return new SecureChannel(p2, key, cardNonce);
  }

  /** The channel that follows from the card's reply to OPEN CHANNEL. */
  public SecureChannel establish(byte[] terminalNonce, byte[] reply)
      throws MalformedReplyException {
    FieldReader in = new FieldReader(reply, "reply to OPEN CHANNEL");
    byte[] cardNonce = in.bytes(Aes.BLOCK);
    byte[] base =
        deskKey == null ? key : Aes.cmac(key, deskKey.decapsulate(in.bytes(DeskKey.BYTES)));
    in.end();
    return new SecureChannel(this, base, terminalNonce, cardNonce);
  }
}
