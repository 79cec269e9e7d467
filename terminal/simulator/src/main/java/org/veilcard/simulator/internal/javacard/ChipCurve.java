package org.veilcard.simulator.internal.javacard;

import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A prime curve that the simulated chip computes on. Points are 04 ‖ x ‖ y. */
interface ChipCurve {
  /** The field's prime, the coefficients a and b, and the order of the group. */
  List<BigInteger> parameters();

  /**
   * Returns scalar·point + addend. Throws {@code CryptoException} for a point that is not on the
   * curve, and for a result at infinity.
   */
  byte[] multiply(BigInteger scalar, byte[] point, byte @Nullable [] addend);
}
