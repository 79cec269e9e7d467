package org.veilcard.card.spi;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;

/** The term in c alone that a card's cube leaves beside the product c x. */
public final class CubeOffset {
  private static final BigInteger N = BigInteger.valueOf(3).shiftLeft(2046).subtract(ONE);
  private static final BigInteger T = ONE.shiftLeft(1549);

  private CubeOffset() {}

  /** The term for a challenge. The caller reduces it to the width that the card kept. */
  public static BigInteger of(BigInteger c) {
    return cube(T.add(c.shiftLeft(152))).subtract(cube(T));
  }

  private static BigInteger cube(BigInteger x) {
    return x.pow(3).mod(N).shiftRight(64);
  }
}
