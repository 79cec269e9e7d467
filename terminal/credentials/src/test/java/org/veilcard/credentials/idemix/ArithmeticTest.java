package org.veilcard.credentials.idemix;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.idemix.FixedBases.Power;

class ArithmeticTest {
  private static final IdemixSigningKey PAIR = Holder.keyOf(IdemixSamples.ISSUER);
  private static final PublicKey KEY = PAIR.verifyingKey().numbers();
  private static final BigInteger N = KEY.n();
  private static final Factors FACTORS = IrmaXml.parsePrivate(PAIR.xml(), N).key();
  private static final FixedBases BASES = new FixedBases(N);

  @Property(tries = 60, seed = "1")
  void shortcutsAgreeWithModPow(@ForAll @IntRange(max = 2100) int bits, @ForAll long seed) {
    BigInteger x = new BigInteger(bits, new Random(seed));
    BigInteger ones = ONE.shiftLeft(bits).subtract(ONE);
    BigInteger minusZ = N.subtract(KEY.z());
    assertThat(BASES.product(List.of(new Power(KEY.s(), x), new Power(minusZ, ones))))
        .isEqualTo(KEY.s().modPow(x, N).multiply(minusZ.modPow(ones, N)).mod(N));
    assertThat(FACTORS.power(minusZ, x, new SecureRandom())).isEqualTo(minusZ.modPow(x, N));
  }

  @Test
  void theSieveKeepsEverySafePrimeAndLittleElse() {
    List<BigInteger> candidates =
        IntStream.range(1 << 20, (1 << 20) + 20_000)
            .filter(i -> i % 4 == 3)
            .mapToObj(BigInteger::valueOf)
            .toList();
    assertThat(candidates.stream().filter(p -> SafePrimes.passesSieve(p, true)).toList())
        .isNotEmpty()
        .isEqualTo(candidates.stream().filter(SafePrimes::isSafe).toList());
  }

  @Test
  void hashesIntegersAsDer() {
    assertThat(
            KEY.parameters().challenge(ONE, ZERO, BigInteger.valueOf(128), BigInteger.valueOf(7)))
        .isEqualTo(
            new BigInteger("0d4d1ca8b8edf427e5020c7371e70600271952be549035d14e0f2a256fa5be5b", 16));
  }

  @Test
  void aKeyWithABaseOutsideTheGroupOfSCannotBeProved() {
    SecureRandom random = new SecureRandom();
    List<BigInteger> logs = Stream.generate(() -> FACTORS.randomExponent(random)).limit(2).toList();
    BigInteger z = KEY.s().modPow(logs.get(0), N);
    BigInteger r = KEY.s().modPow(logs.get(1), N);
    PublicKey honest = new PublicKey(KEY.parameters(), N, z, KEY.s(), List.of(r));
    KeyProof proof = KeyProof.prove(honest, FACTORS, logs, random);
    proof.verify(honest);

    PublicKey marking = new PublicKey(KEY.parameters(), N, z, KEY.s(), List.of(N.subtract(r)));
    for (KeyProof attempt :
        List.of(
            proof,
            KeyProof.prove(marking, FACTORS, logs, random),
            new KeyProof(proof.c(), List.of()))) {
      assertThatThrownBy(() -> attempt.verify(marking)).isInstanceOf(RefusedException.class);
    }
  }
}
