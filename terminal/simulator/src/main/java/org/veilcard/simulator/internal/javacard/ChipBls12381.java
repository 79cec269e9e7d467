package org.veilcard.simulator.internal.javacard;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import javacard.security.CryptoException;
import org.bouncycastle.crypto.bls.BLS12_381G1;
import org.jspecify.annotations.Nullable;
import supranational.blst.P1;

/**
 * The whole curve of BLS12-381, by the native library blst, since a simulated pilot multiplies tens
 * of thousands of times. Like a JCOP 4, it takes points outside the group G1 without complaint.
 */
final class ChipBls12381 implements ChipCurve {
  private static final List<BigInteger> PARAMETERS =
      List.of(BLS12_381G1.Q, BigInteger.ZERO, BigInteger.valueOf(4), BLS12_381G1.ORDER);

  /** The library reads these bits of x as flags. In a number below p they are clear. */
  private static final int FLAGS = 0xE0;

  /** Where the library does not load, the simulated chip lacks the curve and keeps the rest. */
  static boolean isAvailable() {
    try {
      return P1.generator().on_curve();
    } catch (LinkageError unsupportedComputer) {
      return false;
    }
  }

  @Override
  public List<BigInteger> parameters() {
    return PARAMETERS;
  }

  @Override
  public byte[] multiply(BigInteger scalar, byte[] point, byte @Nullable [] addend) {
    P1 base = decode(point);
    // The library's own multiplication takes a short cut that holds only inside G1.
    P1 result = base.in_group() ? base.mult(scalar) : doubleAndAdd(base, scalar);
    if (addend != null) {
      result.add(decode(addend));
    }
    CryptoApi.require(!result.is_inf(), CryptoException.ILLEGAL_VALUE);
    return org.bouncycastle.util.Arrays.prepend(result.serialize(), point[0]);
  }

  private static P1 doubleAndAdd(P1 base, BigInteger scalar) {
    P1 sum = new P1();
    for (int bit = scalar.bitLength() - 1; bit >= 0; bit--) {
      sum.dbl();
      if (scalar.testBit(bit)) {
        sum.add(base);
      }
    }
    return sum;
  }

  private static P1 decode(byte[] encoded) {
    CryptoApi.require((encoded[1] & FLAGS) == 0, CryptoException.ILLEGAL_VALUE);
    try {
      return new P1(Arrays.copyOfRange(encoded, 1, encoded.length));
    } catch (RuntimeException offCurve) {
      throw new CryptoException(CryptoException.ILLEGAL_VALUE);
    }
  }
}
