package org.veilcard.credentials.idemix;

import java.math.BigInteger;
import org.bouncycastle.util.BigIntegers;
import org.veilcard.credentials.RefusedException;

/** The range checks that a prover's numbers pass before any arithmetic is done on them. */
public final class Checks {
  private Checks() {}

  /** For an odd n. BigInteger's own gcd would cost a tenth of a whole verification. */
  static boolean isUnit(BigInteger x, BigInteger n) {
    return x.signum() > 0 && x.compareTo(n) < 0 && BigIntegers.modOddIsCoprimeVar(n, x);
  }

  public static void requireUnit(String name, BigInteger x, BigInteger n) {
    if (!isUnit(x, n)) {
      throw new RefusedException(name + " is not a unit modulo n");
    }
  }

  /** A response may be one bit longer than its mask. */
  public static void requireResponse(String name, BigInteger response, int maskBits) {
    requireBits("The response for " + name, response, maskBits + 1);
  }

  public static void requireBits(String name, BigInteger x, int bits) {
    if (x.signum() < 0 || x.bitLength() > bits) {
      throw new RefusedException(name + " is out of range");
    }
  }
}
