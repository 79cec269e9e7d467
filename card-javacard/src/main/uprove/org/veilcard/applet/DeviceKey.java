package org.veilcard.applet;

import javacard.framework.Util;

/**
 * The card's Device key x_d in one group. It is drawn when the first issuer asks for it, and then
 * serves every Device token for the life of the card.
 */
final class DeviceKey {
  // The stored key: whether it is drawn, x_d, and the secret of -x_d for responses.
  private static final short DRAWN = 0;
  private static final short KEY = 1;
  private static final short SECRET = KEY + Scalars.LENGTH;
  static final short LENGTH = SECRET + TokenResponses.SECRET_LENGTH;

  /** Sets the proof's hash apart from x_t's, which starts with 1, and from a showing's. */
  private static final byte PURPOSE = 2;

  private static final short NONCE_LENGTH = 32;

  // In the message buffer, after the command.
  private static final short EXPONENT = Ram.COMMAND + NONCE_LENGTH;
  private static final short MASK = EXPONENT + Scalars.LENGTH;

  private final Parts parts;
  private final Group group;
  private final TokenKey key;
  private final TokenRoute route;
  private final byte[] stored;
  private final TokenHash hash;
  private final Log log;

  DeviceKey(Parts parts, Group group, TokenKey key, TokenRoute route, byte[] stored) {
    this.parts = parts;
    this.group = group;
    this.key = key;
    this.route = route;
    this.stored = stored;
    hash = new TokenHash(parts);
    log = new Log(parts);
  }

  /** 1 if the selected credential's tokens are bound to this key, and otherwise 0. */
  short count() {
    return (short) (parts.credential.definition()[Definition.TEXT + 1] & Definition.WITH_DEVICE);
  }

  /** Puts x_d into the message buffer. */
  void copyTo(short exponent) {
    Util.arrayCopyNonAtomic(stored, KEY, parts.ram.message, exponent, Scalars.LENGTH);
  }

  /** Puts the secret where {@link TokenResponses} takes it. */
  void loadSecret() {
    Util.arrayCopyNonAtomic(
        stored, SECRET, parts.ram.b, TokenResponses.SECRET, TokenResponses.SECRET_LENGTH);
  }

  /**
   * Answers the issuer's nonce with h_d = g_d^x_d and a Schnorr proof of x_d, for the challenge
   * H(02, P, TI, nonce, h_d, g_d^w). As h_d identifies the card, it needs the user PIN, and is
   * logged as a pseudonym with zeros for its scope.
   */
  void introduce(short length) {
    Ram ram = parts.ram;
    byte[] message = ram.message;
    Status.require(length == NONCE_LENGTH, Status.WRONG_LENGTH);
    Status.require(parts.session.hasAny(Session.USER), Status.DENIED);
    if (log.isOn()) {
      Bytes.clear(ram.a);
      log.recordQuestion(ram.a, (short) 0, (short) 0);
    }
    if (stored[DRAWN] == 0) {
      draw();
    }
    copyTo(EXPONENT);
    group.scalars.draw(message, MASK);

    key.startHash(hash, PURPOSE);
    hash.addOctets(message, Ram.COMMAND, NONCE_LENGTH);
    key.selectGroup();
    absorbPower(EXPONENT);
    Util.arrayCopyNonAtomic(ram.a, (short) 0, message, Ram.PARKING, group.length);
    absorbPower(MASK);
    hash.finish(ram.challenge, (short) 0);

    Util.arrayCopyNonAtomic(stored, SECRET, message, Ram.COMMAND, TokenResponses.SECRET_LENGTH);
    route.respondAtOnce(Ram.COMMAND, MASK);

    parts.reply.add(message, Ram.PARKING, group.length);
    parts.reply.add(ram.challenge, (short) 0, Ram.HASH_LENGTH);
    parts.reply.addByte(route.responses().form);
    parts.reply.add(message, MASK, Scalars.LENGTH);
  }

  /** The key counts from the last write, so a power cut before it leaves the card without one. */
  private void draw() {
    byte[] message = parts.ram.message;
    group.scalars.draw(message, EXPONENT);
    Util.arrayCopyNonAtomic(message, EXPONENT, stored, KEY, Scalars.LENGTH);
    route.storeAttribute(EXPONENT);
    Util.arrayCopyNonAtomic(message, EXPONENT, stored, SECRET, TokenResponses.SECRET_LENGTH);
    stored[DRAWN] = 1;
  }

  private void absorbPower(short exponent) {
    Util.arrayCopyNonAtomic(group.deviceGenerator, (short) 0, parts.ram.a, (short) 0, group.length);
    group.raise(exponent);
    group.absorb(hash);
  }
}
