package org.veilcard.card.internal.idemix;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import java.math.BigInteger;

/**
 * The terms in c alone that a card leaves in its responses when it multiplies by cubing: "Responses
 * with offsets" in docs/protocol.md. The challenge is public, so they are too.
 *
 * @param small the term in e^ and each m^
 * @param large the term in w^
 */
record Offsets(BigInteger small, BigInteger large) {
  static final Offsets NONE = new Offsets(ZERO, ZERO);

  private static final BigInteger THREE = BigInteger.valueOf(3);
  private static final BigInteger N = THREE.shiftLeft(2046).subtract(ONE);
  private static final BigInteger T = ONE.shiftLeft(1549);

  static Offsets of(BigInteger c) {
    BigInteger small = cube(T.add(c.shiftLeft(152))).subtract(cube(T));
    BigInteger half = c.multiply(c).shiftLeft(15).add(c.shiftLeft(8)).shiftRight(272);
    return new Offsets(small, half.add(half.shiftLeft(1512)));
  }

  /** {@code response - offset} modulo 256^width. */
  static BigInteger subtract(BigInteger response, BigInteger offset, int width) {
    return response.subtract(offset).mod(ONE.shiftLeft(Byte.SIZE * width));
  }

  private static BigInteger cube(BigInteger x) {
    return x.pow(3).mod(N).shiftRight(64);
  }
}
