package org.veilcard.applet;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.Map;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

/** Derives each group's constants from q, by the formulas in {@link Scalars}. */
class ScalarConstantsTest {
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
    BigInteger scale = FOUR_N.shiftLeft(256).modInverse(q);

    assertThat(constant.apply(Scalars.ATTRIBUTE_SCALE)).isEqualTo(scale.negate().mod(q));
    assertThat(constant.apply(Scalars.KEY_SCALE)).isEqualTo(scale.multiply(N.pow(2)).mod(q));
    assertThat(constant.apply(Scalars.PLAIN_SCALE))
        .isEqualTo(FOUR_N.pow(2).modInverse(q).shiftLeft(256).mod(q));

    Map.of(
            Scalars.KEY_TAIL, N.pow(2).multiply(TWO.modPow(BigInteger.valueOf(-512), q)).mod(q),
            Scalars.BIAS_TAIL, q.subtract(ONE))
        .forEach(
            (tail, factor) -> {
              BigInteger u = constant.apply(tail);
              assertThat(u).isLessThan(q);
              assertThat(M.multiply(BigInteger.valueOf(6)).multiply(u.add(u).add(ONE)).mod(q))
                  .isEqualTo(factor);
              assertThat(u.byteValue()).isNotEqualTo((byte) 0xFF);
              assertThat(q.subtract(u).subtract(ONE).byteValue()).isNotEqualTo((byte) 0xFF);
            });
  }
}
