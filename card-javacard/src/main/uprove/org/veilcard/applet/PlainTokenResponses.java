package org.veilcard.applet;

import javacard.framework.Util;

/**
 * Responses as the specification has them. The helper is x / 4n, which a product turns into c·x.
 */
final class PlainTokenResponses extends TokenResponses {
  private final Ram ram;
  private final Scalars scalars;

  PlainTokenResponses(Ram ram, Scalars scalars) {
    super((byte) 0, Scalars.PLAIN_ANSWER);
    this.ram = ram;
    this.scalars = scalars;
  }

  @Override
  void complete(short secret) {
    short helper = (short) (secret + Scalars.LENGTH);
    Util.arrayCopyNonAtomic(ram.message, secret, ram.message, helper, Scalars.LENGTH);
    scalars.scale(ram.message, helper, Scalars.PLAIN_SCALE);
  }

  @Override
  void seal(short mask) {
    Bytes.clear(ram.c, SEALED, SEALED_LENGTH);
    Util.arrayCopyNonAtomic(ram.message, mask, ram.c, SEALED, Scalars.LENGTH);
  }

  @Override
  void respond(short response) {
    byte[] message = ram.message;
    Util.arrayCopyNonAtomic(ram.challenge, (short) 0, message, response, Scalars.LENGTH);
    scalars.reduce(message, response);
    scalars.multiply(message, response, ram.b, HELPER);
    scalars.add(message, response, ram.c, SEALED);
  }
}
