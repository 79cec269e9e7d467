package org.veilcard.applet;

/**
 * A route to the responses r = w + c·x mod q, where x is 1/alpha or an attribute's -x_i.
 *
 * <p>The work has three stages: once for each secret, once for each mask, and at the tap. The
 * caller puts the stored secret into b and the sealed mask into c, at the offsets below. Every
 * stage uses a, b and c. Other offsets are in the message buffer.
 */
abstract class TokenResponses extends Component {
  static final short SECRET_LENGTH = 64;
  static final short SEALED_LENGTH = 40;

  /** In b: x / 2^256 mod q. */
  static final short SECRET = 128;

  /** In b: the number that the route keeps with the secret. */
  static final short HELPER = SECRET + Scalars.LENGTH;

  /** In c: the sealed mask. */
  static final short SEALED = 112;

  /** The bit of a showing's form byte, if any, that tells the terminal how to finish a response. */
  final byte form;

  /** Where this route's known answer lies among the constants of {@link Scalars}. */
  final short answer;

  final Scalars scalars;

  TokenResponses(Scalars scalars, byte form, short answer) {
    super(scalars.parts);
    this.scalars = scalars;
    this.form = form;
    this.answer = answer;
  }

  /** Turns what {@link Scalars#invert} made of alpha into x / 2^256, for x = 1/alpha. */
  abstract void scaleInverse(short secret);

  /** Makes a stored secret of x / 2^256, by writing its helper after it. */
  abstract void complete(short secret);

  /** Seals the mask w for the secret. Two responses from one sealed mask would reveal x. */
  abstract void seal(short mask);

  /** Writes the response to {@link Ram#challenge}, which need not be reduced. */
  abstract void respond(short response);
}
