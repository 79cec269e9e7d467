package org.veilcard.credentials;

/** A request with a fresh nonce, from {@link Verifier#challenge}. It can be answered once. */
public final class Challenge {
  static final int NONCE_LENGTH = 16;

  private final Request request;
  private final byte[] nonce;

  Challenge(Request request, byte[] nonce) {
    this.request = request;
    this.nonce = nonce.clone();
  }

  public Request request() {
    return request;
  }

  /** Returns the nonce, of 16 bytes. */
  public byte[] nonce() {
    return nonce.clone();
  }
}
