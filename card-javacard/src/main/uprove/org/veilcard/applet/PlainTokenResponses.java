package org.veilcard.applet;

import javacard.framework.Util;

/**
 * Responses as the specification has them. The helper is x / 4n, which a product turns into c·x.
 */
final class PlainTokenResponses extends TokenResponses {
  PlainTokenResponses(Scalars scalars) {
    super(scalars, (byte) 0, Scalars.PLAIN_ANSWER);
  }

  @Override
  void scaleInverse(short secret) {
    scalars.scale(message, secret, Scalars.KEY_SCALE);
  }

  @Override
  void complete(short secret) {
    short helper = (short) (secret + Scalars.LENGTH);
    Util.arrayCopyNonAtomic(message, secret, message, helper, Scalars.LENGTH);
    scalars.scale(message, helper, Scalars.PLAIN_SCALE);
  }

  @Override
  void seal(short mask) {
    Bytes.clear(c, SEALED, SEALED_LENGTH);
    Util.arrayCopyNonAtomic(message, mask, c, SEALED, Scalars.LENGTH);
  }

  @Override
  void respond(short response) {
    byte[] message = this.message;
    Util.arrayCopyNonAtomic(challenge, (short) 0, message, response, Scalars.LENGTH);
    scalars.reduce(message, response);
    scalars.multiply(message, response, b, HELPER);
    scalars.add(message, response, c, SEALED);
  }
}
