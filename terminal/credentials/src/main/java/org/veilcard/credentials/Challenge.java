package org.veilcard.credentials;

/** A request with a fresh nonce, from {@link Verifier#challenge}. It can be answered once. */
public final class Challenge {
  static final int NONCE_LENGTH = 16;

  private final Request request;
  private final byte[] nonce;

  private Challenge(Request request, byte[] nonce) {
    this.request = request;
    this.nonce = nonce.clone();
  }

  /**
   * Rebuilds, at a card's reader, the challenge of a verifier elsewhere. That sends its {@link
   * #nonce}, and both sides build the same request.
   *
   * @throws BadInputException unless the nonce has 16 bytes
   */
  public static Challenge of(Request request, byte[] nonce) {
    if (nonce.length != NONCE_LENGTH) {
      throw new BadInputException("A nonce has " + NONCE_LENGTH + " bytes, not " + nonce.length);
    }
    return new Challenge(request, nonce);
  }

  public Request request() {
    return request;
  }

  /** Returns the nonce, of 16 bytes. */
  public byte[] nonce() {
    return nonce.clone();
  }
}
