package org.veilcard.credentials.bbs.curve;

import supranational.blst.PT;

/**
 * A product of pairings, which grows in place. Each factor costs one Miller loop, and the whole
 * product one final exponentiation. For one thread.
 */
public final class PairingProduct {
  private final PT product = PT.one();

  /** Tells whether pair(left, key) = pair(right, the generator of G2). */
  public static boolean relates(G1Point left, G2Point key, G1Point right) {
    return new PairingProduct().times(left, key).times(right.negate(), G2Point.GENERATOR).isOne();
  }

  public PairingProduct times(G1Point first, G2Point second) {
    // The pairing is 1 at the identity, where the library's Miller loop is not defined.
    if (!first.isIdentity() && !second.isIdentity()) {
      product.mul(new PT(first.affine(), second.affine()));
    }
    return this;
  }

  public boolean isOne() {
    return product.dup().final_exp().is_one();
  }
}
