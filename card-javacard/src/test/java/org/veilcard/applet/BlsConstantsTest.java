package org.veilcard.applet;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Derives the constants of BBS from the curve's one parameter. The self-test's two answers are
 * checked by every simulated card that passes it and then gives proofs that verify.
 */
class BlsConstantsTest {
  private static final BigInteger Z = new BigInteger("-d201000000010000", 16);
  private static final BigInteger R = Z.pow(4).subtract(Z.pow(2)).add(ONE);
  private static final BigInteger P = Z.subtract(ONE).pow(2).multiply(R).divide(of(3)).add(Z);

  /** A cube of the RSA engine comes with this factor. */
  private static final BigInteger M = ONE.shiftLeft(896).add(ONE);

  /** The weights of x and y in an operand, and the largest value of the y field. */
  private static final BigInteger X_WEIGHT = ONE.shiftLeft(640);

  private static final BigInteger Y_WEIGHT = ONE.shiftLeft(256);
  private static final BigInteger FULL_Y = X_WEIGHT.subtract(Y_WEIGHT);
  private static final BigInteger M_X_Y = M.multiply(X_WEIGHT).multiply(Y_WEIGHT);

  @Test
  void theCurve() {
    assertThat(new BigInteger(1, BlsConstants.R)).isEqualTo(R);
    assertThat(new BigInteger(1, BlsConstants.P)).isEqualTo(P);
    assertThat(new BigInteger(1, BlsConstants.HALF_P)).isEqualTo(P.add(ONE).shiftRight(1));
  }

  @Test
  void theMarkedPointIsTheGeneratorPlusOneOfOrderThree() {
    BigInteger x = new BigInteger(1, BlsConstants.G, 0, 48);
    BigInteger y = new BigInteger(1, BlsConstants.G, 48, 48);
    assertThat(y.pow(2).subtract(x.pow(3)).mod(P)).isEqualTo(of(4));

    BigInteger slope = y.subtract(TWO).multiply(x.modInverse(P));
    BigInteger sumX = slope.pow(2).subtract(x).mod(P);
    BigInteger sumY = slope.multiply(sumX).add(TWO).negate().mod(P);
    assertThat(new BigInteger(1, BlsConstants.MARKED, 0, 48)).isEqualTo(sumX);
    assertThat(new BigInteger(1, BlsConstants.MARKED, 48, 48)).isEqualTo(sumY);
  }

  /**
   * A response's two operands add up to a constant S, so their cubes add up to 3·S·(v² - S·v) and a
   * constant, for the first operand v. In the final sum they weigh 2^256·m.
   */
  @Test
  void theTailsOfAResponseAndOfItsBias() {
    BigInteger s = inverse(of(6).multiply(M_X_Y).shiftLeft(256));
    BigInteger allOnes = ONE.shiftLeft(896).subtract(Y_WEIGHT);
    assertThat(derived(BlsConstants.RESPONSE_TAIL)).isEqualTo(s.subtract(allOnes).mod(R));

    BigInteger first = derived(BlsConstants.BIAS_TAILS);
    BigInteger second = derived(BlsConstants.BIAS_TAILS + 32);
    assertThat(first.add(second).add(s).mod(R)).isEqualTo(ZERO);
    assertThat(first.subtract(second).add(s.shiftLeft(256)).mod(R)).isEqualTo(ZERO);
  }

  @Test
  void theTailsOfAProduct() {
    BigInteger d = inverse(of(24).multiply(M_X_Y));
    List<BigInteger> tails = List.of(d, d.negate(), d.subtract(FULL_Y), d.add(FULL_Y).negate());
    for (int i = 0; i < tails.size(); i++) {
      assertThat(derived(BlsConstants.PRODUCT_TAILS + 32 * i)).isEqualTo(tails.get(i).mod(R));
    }
  }

  @Test
  void theStrayFactorOfAnInverse() {
    assertThat(derived(BlsConstants.INVERSE_SCALE))
        .isEqualTo(ONE.shiftLeft(384).add(ONE).pow(3).negate().mod(R));
  }

  private static BigInteger derived(int offset) {
    return new BigInteger(1, BlsConstants.DERIVED, offset, 32);
  }

  private static BigInteger inverse(BigInteger x) {
    return x.modInverse(R);
  }

  private static BigInteger of(int x) {
    return BigInteger.valueOf(x);
  }
}
