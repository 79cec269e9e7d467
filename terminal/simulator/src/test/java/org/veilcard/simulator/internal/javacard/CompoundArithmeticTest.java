package org.veilcard.simulator.internal.javacard;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.veilcard.applet.ArithmeticProbe.A;
import static org.veilcard.applet.ArithmeticProbe.B;
import static org.veilcard.applet.ArithmeticProbe.BEZOUT_LENGTH;
import static org.veilcard.applet.ArithmeticProbe.C;
import static org.veilcard.applet.ArithmeticProbe.MESSAGE;
import static org.veilcard.applet.ArithmeticProbe.MODULUS;
import static org.veilcard.applet.ArithmeticProbe.ROOT_LENGTH;
import static org.veilcard.simulator.internal.javacard.AppletArithmeticTest.awkward;

import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilcard.applet.ArithmeticProbe;
import org.veilcard.simulator.Quirk;

/** The arithmetic of compound proofs gives BigInteger's results, in the same steps for all. */
class CompoundArithmeticTest {
  private static final BigInteger LARGEST = ONE.shiftLeft(64).subtract(ONE);

  private final Random random = new Random(1);
  private final Set<Map<String, Long>> steps = new HashSet<>();

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void squareRoot(boolean byCubes) throws IOException {
    ProbedCard card = byCubes ? new ProbedCard() : new ProbedCard(Quirk.NO_SPECIAL_MODULI);
    for (BigInteger gap : gaps()) {
      card.write(A, 8, gap);

      steps.add(card.run(ArithmeticProbe.ROOT, 0, 0));

      assertThat(List.of(card.read(A, 0, ROOT_LENGTH), card.read(B, 0, ROOT_LENGTH)))
          .as("the root of 2^840 * %d", gap)
          .containsExactly(gap.shiftLeft(840).sqrtAndRemainder());
    }
    assertThat(steps).hasSize(1);
  }

  /** Around each power of 2 and some squares, and both ends of each first guess. */
  private List<BigInteger> gaps() {
    List<BigInteger> gaps = new ArrayList<>(List.of(LARGEST));
    for (int bits = 0; bits < 64; bits++) {
      BigInteger square = new BigInteger(bits / 2 + 1, random).setBit(0).pow(2);
      for (BigInteger near : List.of(ONE.shiftLeft(bits), square)) {
        gaps.addAll(List.of(near.subtract(ONE), near, near.add(ONE)));
      }
    }
    for (int top = 0x40; top <= 0xFF; top++) {
      BigInteger lowest = BigInteger.valueOf(top).shiftLeft(56);
      gaps.addAll(List.of(lowest, lowest.or(LARGEST.shiftRight(8))));
    }
    return gaps;
  }

  @Test
  void bezoutCoefficients() throws IOException {
    ProbedCard card = new ProbedCard();
    Set<Boolean> verdicts = new HashSet<>();
    for (int i = 0; i < 600; i++) {
      BigInteger y = awkward(random, 64).max(TWO).setBit(0);
      BigInteger x = i % 20 == 0 ? y : awkward(random, 64);
      card.write(A, BEZOUT_LENGTH, x);
      card.write(B, BEZOUT_LENGTH, y);

      Map<String, Long> counted = card.run(ArithmeticProbe.BEZOUT, 0, 0);

      boolean coprime = card.read(C, 0, 1).equals(ONE);
      verdicts.add(coprime);
      assertThat(coprime).as("%d and %d are coprime", x, y).isEqualTo(x.gcd(y).equals(ONE));
      if (coprime) {
        steps.add(counted);
        BigInteger a = card.read(A, 0, BEZOUT_LENGTH);
        BigInteger b = card.read(B, 0, BEZOUT_LENGTH);
        assertThat(b.multiply(y)).isEqualTo(a.multiply(x).add(ONE));
        assertThat(a.min(b)).isGreaterThan(ONE);
      }
    }
    assertThat(verdicts).hasSize(2);
    assertThat(steps).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(ints = {128, 256})
  void powerWithAnExponentThatMayBeZeroOrOne(int length) throws IOException {
    ProbedCard card = new ProbedCard();
    BigInteger n = AppletArithmeticTest.modulus(random, length);
    BigInteger base = new BigInteger(8 * length - 1, random);
    BigInteger top = ONE.shiftLeft(255);
    card.write(MODULUS, length, n);
    card.write(C, length, base);
    for (BigInteger exponent :
        List.of(ZERO, ONE, TWO, TWO.add(ONE), ONE.shiftLeft(8), top, top.add(ONE), LARGEST)) {
      card.write(MESSAGE, length, exponent);

      steps.add(card.run(ArithmeticProbe.HIDDEN_POWER, length, 32));

      assertThat(card.read(A, 0, length)).isEqualTo(base.modPow(exponent, n));
    }
    assertThat(steps).hasSize(1);
  }
}
