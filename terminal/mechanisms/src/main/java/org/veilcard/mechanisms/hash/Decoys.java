package org.veilcard.mechanisms.hash;

/** Random digests that an issuer lists among the real ones, to blur the number of claims. */
final class Decoys {
  /** All credentials with 1 to 8 claims look alike, and those with 9 to 16, and so on. */
  static final int STEP = 8;

  private Decoys() {}

  static int count(int claims) {
    return Math.floorMod(-claims, STEP);
  }
}
