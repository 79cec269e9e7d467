package org.veilcard.credentials.bbs;

import org.veilcard.credentials.bbs.curve.G2Point;

/** The draft's public key: W = SK times the generator of G2. */
public record BbsPublicKey(G2Point w) {
  /**
   * Throws {@code BadInputException} unless the bytes are a point of G2 other than the identity.
   */
  public static BbsPublicKey decode(byte[] encoded) {
    return new BbsPublicKey(G2Point.decode(encoded));
  }

  public byte[] encode() {
    return w.encode();
  }
}
