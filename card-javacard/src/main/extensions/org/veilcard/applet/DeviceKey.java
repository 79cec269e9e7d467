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
  private static final short BLINDING = MASK + Scalars.LENGTH;
  private static final short BLINDING_MASK = BLINDING + TokenResponses.SECRET_LENGTH;

  private final byte[] generator;
  private final byte[] stored;

  DeviceKey(UProve scheme, DeviceGroup deviceGroup) {
    super(scheme);
    generator = deviceGroup.generator;
    stored = deviceGroup.storedKey;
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
   * Answers the issuer's nonce with B = g_d^x_d g^t and a proof of both exponents, for the
   * challenge H(02, P, TI, nonce, B, g_d^w g^w'). The fresh t hides h_d, which would identify the
   * card. Leaves -t in kept. It needs the user PIN, and is logged as a pseudonym with zeros for its
   * scope.
   */
  void introduce(short length) {
    byte[] message = this.message;
    Status.requireLength(length, NONCE_LENGTH);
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
    scalars.draw(message, BLINDING);
    scalars.draw(message, BLINDING_MASK);
    Util.arrayCopyNonAtomic(message, BLINDING, kept, (short) 0, Scalars.LENGTH);
    scalars.negate(kept, (short) 0);

    key.startHash(hash, PURPOSE);
    hash.addOctets(message, Ram.COMMAND, NONCE_LENGTH);
    key.selectGroup();
    absorbProduct(EXPONENT, BLINDING);
    Util.arrayCopyNonAtomic(a, (short) 0, message, Ram.PARKING, elementLength);
    absorbProduct(MASK, BLINDING_MASK);
    hash.finish(challenge, (short) 0);

    Util.arrayCopyNonAtomic(stored, SECRET, message, Ram.COMMAND, TokenResponses.SECRET_LENGTH);
    route.respondAtOnce(Ram.COMMAND, MASK);
    route.storeAttribute(BLINDING);
    route.respondAtOnce(BLINDING, BLINDING_MASK);

    reply.add(message, Ram.PARKING, elementLength);
    reply.add(challenge, (short) 0, Ram.HASH_LENGTH);
    reply.addByte(route.responses().form);
    reply.add(message, MASK, Scalars.LENGTH);
    reply.add(message, BLINDING_MASK, Scalars.LENGTH);
  }

  /**
   * The issuer's gamma has the extra factor g^t, so its z has g_0^t, and its b has a^t. Takes that
   * power of a base out of the command.
   */
  void unblind(byte[] base, short offset, short length) {
    short exponent = Ram.NUMBER_LENGTH;
    key.checkElement(length);
    Util.arrayCopyNonAtomic(kept, (short) 0, message, exponent, Scalars.LENGTH);
    key.selectGroup();
    group.beginWith(message, Ram.COMMAND);
    group.includePower(base, offset, exponent);
    key.finishProduct();
    Util.arrayCopyNonAtomic(a, (short) 0, message, Ram.COMMAND, length);
  }

  /** The key counts from the last write, so a power cut before it leaves the card without one. */
  private void draw() {
    scalars.draw(message, EXPONENT);
    Util.arrayCopyNonAtomic(message, EXPONENT, stored, KEY, Scalars.LENGTH);
    route.storeAttribute(EXPONENT);
    Util.arrayCopyNonAtomic(message, EXPONENT, stored, SECRET, TokenResponses.SECRET_LENGTH);
    stored[DRAWN] = 1;
  }

  private void absorbProduct(short ofDeviceGenerator, short ofGenerator) {
    group.begin();
    group.includePower(generator, (short) 0, ofDeviceGenerator);
    group.includePower(group.generator, (short) 0, ofGenerator);
    key.finishProduct();
    group.absorb(hash);
  }
}
