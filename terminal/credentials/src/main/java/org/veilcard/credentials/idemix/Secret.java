package org.veilcard.credentials.idemix;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import org.veilcard.credentials.InspectorKey;

/** The secrets of a compound proof, whose lengths fix those of their masks and responses. */
public enum Secret {
  /** The master secret or an attribute. */
  M,
  /** A blinding: u, r_2 or r_3. */
  BLINDING,
  D,
  R,
  T,
  /** A handle times a blinding: beta or delta. */
  PRODUCT,
  K;

  private static final int ROOT_BITS = 452;

  public int maskBits(IdemixParameters parameters) {
    return parameters.maskBits(
        switch (this) {
          case M -> IdemixParameters.ATTRIBUTE_BITS;
          case BLINDING -> parameters.vPrimeBits();
          case D -> ROOT_BITS;
          case R -> ROOT_BITS + 1;
          case T -> ROOT_BITS + parameters.vPrimeBits();
          case PRODUCT -> Long.SIZE + parameters.vPrimeBits();
          case K -> InspectorKey.RANDOM_BITS;
        });
  }

  /** Returns the bytes of a response, which has one bit more than its mask. */
  public int width(IdemixParameters parameters) {
    return maskBits(parameters) / Byte.SIZE + 1;
  }

  /** Returns 2^b - 1 - x, which a card uses for -x as it cannot invert. */
  BigInteger complement(BigInteger x, IdemixParameters parameters) {
    return ONE.shiftLeft(maskBits(parameters)).subtract(ONE).subtract(x);
  }

  void require(String name, BigInteger response, IdemixParameters parameters) {
    Checks.requireResponse(name, response, maskBits(parameters));
  }
}
