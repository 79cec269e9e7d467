package org.veilcard.applet;

/**
 * U-Prove's records. A secret is stored as {@link TokenResponses#complete} leaves it.
 *
 * <pre>
 * credential's own part   gamma ‖ z ‖ the secret of each attribute
 * token                   h ‖ z' ‖ c' ‖ r' ‖ the secret of 1/alpha
 * prepared showing        token ‖ the start of c_p's input ‖ a sealed mask for each hidden secret
 * </pre>
 *
 * <p>A P-256 token fills one page exactly.
 */
final class TokenLayout {
  /** The offset of h. */
  static final short H = 0;

  final short z;
  final short c;
  final short r;

  /** The offset of the private key, and so the length of what a showing sends of the token. */
  final short privateKey;

  /** The length of a token, and so the offset of what preparing adds. */
  final short length;

  final short sealedMasks;

  private final short elementLength;

  TokenLayout(short elementLength) {
    this.elementLength = elementLength;
    z = elementLength;
    c = (short) (z + elementLength);
    r = (short) (c + Scalars.LENGTH);
    privateKey = (short) (r + Scalars.LENGTH);
    length = (short) (privateKey + TokenResponses.SECRET_LENGTH);
    sealedMasks = (short) (length + TokenChallenge.START_LENGTH);
  }

  short preparedLength(short secrets) {
    return (short) (sealedMasks + secrets * TokenResponses.SEALED_LENGTH);
  }

  short credentialLength() {
    return (short) (2 * elementLength + Definition.MOST_ATTRIBUTES * TokenResponses.SECRET_LENGTH);
  }

  static short gamma(short count) {
    return Credential.schemePartOffset(count);
  }

  short issuersZ(short count) {
    return (short) (gamma(count) + elementLength);
  }

  /** Where the secret of an attribute, from 1, lies in the credential. */
  short secret(short count, short attribute) {
    short first = (short) (Credential.schemePartOffset(count) + 2 * elementLength);
    return (short) (first + (short) (attribute - 1) * TokenResponses.SECRET_LENGTH);
  }
}
