package org.veilcard.applet;

import javacard.framework.Util;

/**
 * The card's Device key x_d in one group. It is drawn when the first issuer asks for it, and then
 * serves every Device token for the life of the card.
 */
final class DeviceKey extends TokenPart {
  // The stored key: whether it is drawn, x_d, and the secret of -x_d for responses.
  private static final short DRAWN = 0;
  private static final short KEY = 1;
  private static final short SECRET = KEY + Scalars.LENGTH;

  /** Sets the proof's hash apart from x_t's, which starts with 1, and from a showing's. */
  private static final byte PURPOSE = 2;

  private static final short NONCE_LENGTH = 32;

  // In the message buffer, after the command.
  private static final short EXPONENT = Ram.COMMAND + NONCE_LENGTH;
  private static final short MASK = EXPONENT + Scalars.LENGTH;

  private final byte[] generator;
  private final byte[] stored;
  private final Log log;

  DeviceKey(UProve scheme, DeviceGroup deviceGroup) {
    super(scheme);
    generator = deviceGroup.generator;
    stored = deviceGroup.storedKey;
    log = new Log(parts);
  }

  /** As {@link UProve#bindToDevice}. Overwrites the command. */
  void bind() {
    short exponent = Ram.NUMBER_LENGTH;
    Util.arrayCopyNonAtomic(a, (short) 0, message, Ram.COMMAND, group.length);
    copyTo(exponent);
    group.beginWith(message, Ram.COMMAND);
    group.includePower(generator, (short) 0, exponent);
    key.finishProduct();
  }

  /** Puts x_d into the message buffer. */
  void copyTo(short exponent) {
    Util.arrayCopyNonAtomic(stored, KEY, message, exponent, Scalars.LENGTH);
  }

  /** Puts the secret where {@link TokenResponses} takes it. */
  void loadSecret() {
    Util.arrayCopyNonAtomic(stored, SECRET, b, TokenResponses.SECRET, TokenResponses.SECRET_LENGTH);
  }

  /**
   * Answers the issuer's nonce with h_d = g_d^x_d and a Schnorr proof of x_d, for the challenge
   * H(02, P, TI, nonce, h_d, g_d^w). As h_d identifies the card, it needs the user PIN, and is
   * logged as a pseudonym with zeros for its scope.
   */
  void introduce(short length) {
    byte[] message = this.message;
    Status.require(length == NONCE_LENGTH, Status.WRONG_LENGTH);
    Status.require(session.hasAny(Session.USER), Status.DENIED);
    if (log.isOn()) {
      Bytes.clear(a);
      log.recordQuestion(a, (short) 0, (short) 0);
    }
    if (stored[DRAWN] == 0) {
      draw();
    }
    copyTo(EXPONENT);
    scalars.draw(message, MASK);

    key.startHash(hash, PURPOSE);
    hash.addOctets(message, Ram.COMMAND, NONCE_LENGTH);
    key.selectGroup();
    absorbPower(EXPONENT);
    Util.arrayCopyNonAtomic(a, (short) 0, message, Ram.PARKING, group.length);
    absorbPower(MASK);
    hash.finish(ram.challenge, (short) 0);

    Util.arrayCopyNonAtomic(stored, SECRET, message, Ram.COMMAND, TokenResponses.SECRET_LENGTH);
    route.respondAtOnce(Ram.COMMAND, MASK);

    reply.add(message, Ram.PARKING, group.length);
    reply.add(ram.challenge, (short) 0, Ram.HASH_LENGTH);
    reply.addByte(route.responses().form);
    reply.add(message, MASK, Scalars.LENGTH);
  }

  /** The key counts from the last write, so a power cut before it leaves the card without one. */
  private void draw() {
    scalars.draw(message, EXPONENT);
    Util.arrayCopyNonAtomic(message, EXPONENT, stored, KEY, Scalars.LENGTH);
    route.storeAttribute(EXPONENT);
    Util.arrayCopyNonAtomic(message, EXPONENT, stored, SECRET, TokenResponses.SECRET_LENGTH);
    stored[DRAWN] = 1;
  }

  private void absorbPower(short exponent) {
    Util.arrayCopyNonAtomic(generator, (short) 0, a, (short) 0, group.length);
    group.raise(exponent);
    group.absorb(hash);
  }
}
