package org.veilcard.applet;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

/** Derives each group's constants from q, by the formulas in {@link Scalars}. */
class ScalarConstantsTest {
  private static final BigInteger E = BigInteger.valueOf(65537);
  private static final BigInteger M = ONE.shiftLeft(896).add(ONE);
  private static final BigInteger N = ONE.shiftLeft(768).add(ONE);
  private static final BigInteger FOUR_N = N.shiftLeft(2);

  @Test
  void onTheCurve() {
    check(new BigInteger(1, P256.Q), CurveConstants.DERIVED);
  }

  @Test
  void inTheSubgroup() {
    check(new BigInteger(1, SubgroupConstants.Q), SubgroupConstants.DERIVED);
  }

  private static void check(BigInteger q, byte[] derived) {
    IntFunction<BigInteger> constant = offset -> new BigInteger(1, derived, offset, Scalars.LENGTH);
    BigInteger d = E.modInverse(q.subtract(ONE));
    BigInteger scale = FOUR_N.shiftLeft(256).modInverse(q);
    BigInteger stray =
        M.modPow(E.subtract(TWO).multiply(d), q).multiply(N.modPow(d.subtract(ONE), q));

    assertThat(constant.apply(Scalars.ATTRIBUTE_SCALE)).isEqualTo(scale.negate().mod(q));
    assertThat(constant.apply(Scalars.KEY_SCALE)).isEqualTo(scale.multiply(N.pow(2)).mod(q));
    assertThat(constant.apply(Scalars.PLAIN_SCALE))
        .isEqualTo(FOUR_N.pow(2).modInverse(q).shiftLeft(256).mod(q));
    assertThat(constant.apply(Scalars.ROOT)).isEqualTo(d);
    assertThat(constant.apply(Scalars.BIAS_SCALE))
        .isEqualTo(stray.multiply(FOUR_N).negate().modInverse(q));
  }
}
