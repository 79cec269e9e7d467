package org.veilcard.card.uprove;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;

import java.math.BigInteger;
import org.veilcard.card.spi.CubeOffset;
import org.veilcard.credentials.uprove.PrimeOrderGroup;

/**
 * Finishes the responses that a card formed on its RSA engine: "Responses with offsets" in
 * docs/protocol.md. What the card sends depends on the response and the challenge alone.
 */
final class TokenOffsets {
  private static final BigInteger E = BigInteger.valueOf(65537);
  private static final BigInteger M = ONE.shiftLeft(896).add(ONE);
  private static final int WINDOW_BITS = 632;
  private static final int MASK_BITS = 256;

  private final BigInteger q;
  private final BigInteger factor;
  private final BigInteger root;
  private final BigInteger offset;

  /** Takes the challenge as the card has it: the digest, not yet reduced modulo q. */
  TokenOffsets(PrimeOrderGroup group, BigInteger c) {
    q = group.order();
    factor = M.modPow(TWO.subtract(E), q);
    root = E.modInverse(q.subtract(ONE));
    offset = CubeOffset.of(c).mod(ONE.shiftLeft(WINDOW_BITS)).shiftLeft(MASK_BITS);
  }

  /** From m^(e - 2) (r + offset)^e to r, modulo q. */
  BigInteger remove(BigInteger sent) {
    return sent.multiply(factor).modPow(root, q).subtract(offset).mod(q);
  }
}
