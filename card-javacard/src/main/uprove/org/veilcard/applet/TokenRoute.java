package org.veilcard.applet;

import javacard.framework.Util;
import javacard.security.CryptoException;

/** The route that one group's responses take on this chip, and the test that chooses it. */
final class TokenRoute extends Component {
  private static final short SECRET = Ram.COMMAND;
  private static final short MASK = SECRET + TokenResponses.SECRET_LENGTH;

  private final Scalars scalars;
  private final byte bit;
  private final PlainTokenResponses plain;
  private final PoweredTokenResponses powered;

  /** The bit of the card's routes is set for powered responses. */
  TokenRoute(Parts parts, Scalars scalars, byte bit) {
    super(parts);
    this.scalars = scalars;
    this.bit = bit;
    plain = new PlainTokenResponses(scalars);
    powered = new PoweredTokenResponses(scalars);
  }

  TokenResponses responses() {
    if (persistent.hasRoute(bit)) {
      return powered;
    }
    return plain;
  }

  void refreshKeys() {
    if (persistent.hasRoute(bit)) {
      powered.load();
    }
  }

  /** Turns alpha, in the message buffer, into the stored secret of 1/alpha. */
  void storePrivateKey(short alpha) {
    TokenResponses responses = responses();
    scalars.invert(message, alpha);
    responses.scaleInverse(alpha);
    responses.complete(alpha);
  }

  /** Turns x_i, in the message buffer, into the stored secret of -x_i. */
  void storeAttribute(short x) {
    scalars.scale(message, x, Scalars.ATTRIBUTE_SCALE);
    responses().complete(x);
  }

  /** Turns a mask into the response for a stored secret. Both are in the message buffer. */
  void respondAtOnce(short secret, short mask) {
    TokenResponses responses = responses();
    loadSecret(secret);
    responses.seal(mask);
    loadSecret(secret);
    responses.respond(mask);
  }

  /** As {@link CardScheme#selfTest}. */
  boolean selfTest(boolean choose) {
    if (choose) {
      persistent.setRoute(bit, persistent.hasRoute(Persistent.CUBED_PRODUCTS));
      if (passes()) {
        return true;
      }
      persistent.setRoute(bit, false);
    }
    return passes();
  }

  /** Takes one private key through every stage, to the answer that {@link Scalars} knows. */
  private boolean passes() {
    byte[] derived = scalars.derived;
    Util.arrayCopyNonAtomic(derived, Scalars.SAMPLE, message, SECRET, Scalars.LENGTH);
    Util.arrayCopyNonAtomic(derived, Scalars.SAMPLE, message, MASK, Scalars.LENGTH);
    Util.arrayCopyNonAtomic(scalars.q, (short) 0, challenge, (short) 0, Scalars.LENGTH);
    challenge[Scalars.LENGTH - 1]--;
    try {
      refreshKeys();
      storePrivateKey(SECRET);
      respondAtOnce(SECRET, MASK);
    } catch (CryptoException refused) {
      return false;
    }
    short end = MASK + Scalars.LENGTH - Scalars.ANSWER_LENGTH;
    return Util.arrayCompare(message, end, derived, responses().answer, Scalars.ANSWER_LENGTH) == 0;
  }

  private void loadSecret(short secret) {
    Util.arrayCopyNonAtomic(
        message, secret, b, TokenResponses.SECRET, TokenResponses.SECRET_LENGTH);
  }
}
