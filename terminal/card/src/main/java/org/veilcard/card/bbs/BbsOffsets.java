package org.veilcard.card.bbs;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;
import static org.veilcard.credentials.bbs.curve.Bls12381.ORDER;

import java.math.BigInteger;

/**
 * Turns what a card sends for a response into the response: "Responses" in docs/protocol-bbs.md.
 * Everything that is taken off depends on the challenge alone.
 */
final class BbsOffsets {
  private static final BigInteger E = BigInteger.valueOf(65537);
  private static final BigInteger ROOT = E.modInverse(ORDER.subtract(ONE));
  private static final BigInteger M = ONE.shiftLeft(896).add(ONE);
  private static final BigInteger UNSCALE = M.modPow(TWO.subtract(E), ORDER);

  private static final BigInteger ALPHA = ONE.shiftLeft(385).modInverse(ORDER);
  private static final BigInteger BETA =
      new BigInteger("59b415dbf11f98fe0a5e797a2a8729f86b3e68d5237c814c78e4a077bfcbcc19", 16);
  private static final BigInteger GAMMA =
      new BigInteger("287d67ae3a1a6ebadf1d2af07f1cdf7feba56c9dc1da64fbf085b12e794073db", 16);

  private final BigInteger offset;

  BbsOffsets(BigInteger c) {
    offset = ALPHA.multiply(c).add(BETA).multiply(c).add(GAMMA);
  }

  BigInteger response(BigInteger sent) {
    return sent.multiply(UNSCALE).modPow(ROOT, ORDER).subtract(offset).mod(ORDER);
  }
}
