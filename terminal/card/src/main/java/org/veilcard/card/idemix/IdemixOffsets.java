package org.veilcard.card.idemix;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import java.math.BigInteger;
import org.veilcard.card.spi.CubeOffset;

/**
 * The terms in c alone that a card leaves in its responses when it multiplies by cubing: "Responses
 * with offsets" in docs/protocol.md. The challenge is public, so they are too.
 *
 * @param small the term in e^ and each m^
 * @param large the term in w^
 */
record IdemixOffsets(BigInteger small, BigInteger large) {
  static final IdemixOffsets NONE = new IdemixOffsets(ZERO, ZERO);

  static IdemixOffsets of(BigInteger c) {
    BigInteger half = c.multiply(c).shiftLeft(15).add(c.shiftLeft(8)).shiftRight(272);
    return new IdemixOffsets(CubeOffset.of(c), half.add(half.shiftLeft(1512)));
  }

  /** {@code response - offset} modulo 256^width. */
  static BigInteger subtract(BigInteger response, BigInteger offset, int width) {
    return response.subtract(offset).mod(ONE.shiftLeft(Byte.SIZE * width));
  }
}
