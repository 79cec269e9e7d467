package org.veilcard.card.idemix;

import java.math.BigInteger;
import org.veilcard.card.wire.MalformedReplyException;
import org.veilcard.credentials.Scheme;

/**
 * The widths of Idemix's fields on the wire, in bytes.
 *
 * @param offsetBits K, where a card answers with {@code w^ = v^ + c 2^K}
 */
public record Widths(
    int n, int e, int v, int vPrimeHat, int eHat, int mHat, int vHat, int offsetBits) {
  /** The width of a challenge and of a context. */
  public static final int HASH = 32;

  /** The width of a nonce. */
  public static final int NONCE = 16;

  /** The widths at a scheme's key size. */
  public static Widths of(Scheme scheme) {
    return scheme == Scheme.IDEMIX_1024
        ? new Widths(128, 75, 213, 181, 58, 75, 255, 1701)
        : new Widths(256, 81, 353, 321, 64, 81, 401, 2821);
  }

  /** Returns v^ = w^ - c 2^K. An honest card's is negative with probability below 2^-80. */
  BigInteger withoutOffset(BigInteger wHat, BigInteger c) throws MalformedReplyException {
    BigInteger response = wHat.subtract(c.shiftLeft(offsetBits));
    if (response.signum() < 0) {
      throw new MalformedReplyException("The card's proof has a negative response");
    }
    return response;
  }
}
