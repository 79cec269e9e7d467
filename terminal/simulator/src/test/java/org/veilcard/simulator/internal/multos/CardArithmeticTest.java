package org.veilcard.simulator.internal.multos;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.veilcard.simulator.internal.multos.TestCards.command;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;
import org.bouncycastle.asn1.x9.ECNamedCurveTable;
import org.veilcard.simulator.spi.Machine;

/**
 * The card's arithmetic against BigInteger. A property can name another build of {@code
 * arithmetic_card.c}, such as the 16-bit one.
 */
@PropertyDefaults(tries = 100, edgeCases = EdgeCasesMode.NONE)
class CardArithmeticTest {
  private static final int SCALAR = 32;
  private static final int SHORT = 81;
  private static final int PIECE = 51;
  private static final int LONG = 8 * PIECE;
  private static final int UPROVE_P256 = 3;
  private static final BigInteger ORDER = ECNamedCurveTable.getByName("P-256").getN();

  /** In the order of the card's numbers. */
  private enum Operation {
    ADD_PRODUCT,
    ADD_MULTIPLE,
    INVERT_BITS,
    DIVISIBLE_BY_3,
    MULTIPLY_ADD,
    NEGATE,
    INVERT,
    LEADING_ZEROS,
    MASK
  }

  private static Machine card;

  @BeforeContainer
  static void start() throws IOException {
    String program = System.getProperty("veilcard.multos.arithmetic");
    if (program == null) {
      Sources sources = Sources.bundled();
      String main = Files.readString(TestCards.FOLDER.resolve("test/arithmetic_card.c"));
      sources.files().put("src/main.c", main);
      program = Programs.cache().program(sources, List.of()).toString();
    }
    card = TestCards.selected(List.of(program));
  }

  @AfterContainer
  static void stop() throws IOException {
    if (card != null) { // Otherwise the build failed, and its message must get through.
      card.close();
    }
  }

  @Property(seed = "1")
  void aProductIsAddedToAFieldAndToNothingAboveIt(
      @ForAll("longs") BigInteger sum,
      @ForAll("scalars") BigInteger a,
      @ForAll("scalars") BigInteger b,
      @ForAll @IntRange(min = SHORT, max = LONG) int end)
      throws IOException {
    int below = 8 * (LONG - end);
    BigInteger withRoom = sum.clearBit(below + 8 * SHORT - 1);
    assertThat(run(Operation.ADD_PRODUCT, end, withRoom, ZERO, a, b))
        .isEqualTo(withRoom.add(a.multiply(b).shiftLeft(below)));
  }

  @Property(seed = "2")
  void aMultipleIsAddedWithEveryCarry(
      @ForAll("longs") BigInteger sum,
      @ForAll("longs") BigInteger any,
      @ForAll("scalars") BigInteger factor,
      @ForAll @IntRange(min = SCALAR + 1, max = LONG) int length)
      throws IOException {
    BigInteger x = any.mod(ONE.shiftLeft(8 * (length - SCALAR) - 1));
    BigInteger withRoom = sum.clearBit(8 * length - 1);
    assertThat(run(Operation.ADD_MULTIPLE, length, withRoom, x, factor))
        .isEqualTo(withRoom.add(factor.multiply(x)));
  }

  @Property(seed = "3")
  void invertingFlipsWholePieces(
      @ForAll("longs") BigInteger x, @ForAll @IntRange(min = 1, max = LONG) int length)
      throws IOException {
    int bits = 8 * PIECE * ((length + PIECE - 1) / PIECE);
    assertThat(run(Operation.INVERT_BITS, length, x))
        .isEqualTo(x.xor(ONE.shiftLeft(bits).subtract(ONE)));
  }

  @Property(seed = "4")
  void aFactorOf3IsFound(@ForAll("longs") BigInteger x, @ForAll boolean wide) throws IOException {
    int length = wide ? 256 : 128;
    boolean divisible = x.shiftRight(8 * (LONG - length)).mod(BigInteger.valueOf(3)).equals(ZERO);
    assertThat(run(Operation.DIVISIBLE_BY_3, length, ZERO, x)).isEqualTo(divisible ? ONE : ZERO);
  }

  @Property(seed = "5")
  void aProductAndSumAreReduced(
      @ForAll("scalars") BigInteger a,
      @ForAll("scalars") BigInteger b,
      @ForAll("scalars") BigInteger c)
      throws IOException {
    assertThat(run(Operation.MULTIPLY_ADD, 0, ZERO, ZERO, a, b, c, ORDER))
        .isEqualTo(a.multiply(b).add(c).mod(ORDER));
  }

  @Property(seed = "6")
  void scalarsHaveBothInverses(@ForAll("scalars") BigInteger any) throws IOException {
    BigInteger x = any.mod(ORDER);
    Assume.that(x.signum() > 0);
    assertThat(run(Operation.NEGATE, UPROVE_P256, ZERO, ZERO, x)).isEqualTo(ORDER.subtract(x));
    assertThat(run(Operation.INVERT, UPROVE_P256, ZERO, ZERO, x)).isEqualTo(x.modInverse(ORDER));
  }

  @Property(seed = "7")
  void leadingZerosSpareTheLastByte(
      @ForAll("longs") BigInteger x, @ForAll @IntRange(min = 2, max = 256) int length)
      throws IOException {
    int zeros = LONG - (x.bitLength() + 7) / 8;
    assertThat(run(Operation.LEADING_ZEROS, length, ZERO, x))
        .isEqualTo(BigInteger.valueOf(Math.min(zeros, length - 1)));
  }

  @Property(seed = "8")
  void masksAreCountedAndSearched(@ForAll @IntRange(min = 1, max = 0x7FF) int mask)
      throws IOException {
    assertThat(run(Operation.MASK, mask, ZERO).intValueExact())
        .isEqualTo(Integer.numberOfTrailingZeros(mask) << 8 | Integer.bitCount(mask));
  }

  @Provide
  Arbitrary<BigInteger> longs() {
    return numbers(LONG);
  }

  @Provide
  Arbitrary<BigInteger> scalars() {
    Arbitrary<BigInteger> nearOrder =
        Arbitraries.longs().between(-2, 2).map(offset -> ORDER.add(BigInteger.valueOf(offset)));
    return Arbitraries.oneOf(numbers(SCALAR), numbers(SCALAR), numbers(SCALAR), nearOrder);
  }

  /** The extremes, and random bytes with a run of 00 or FF at the start, the end or between. */
  private static Arbitrary<BigInteger> numbers(int width) {
    Arbitrary<Integer> place = Arbitraries.integers().between(0, width);
    Arbitrary<BigInteger> withRun =
        Combinators.combine(Arbitraries.longs(), place, place, Arbitraries.of(0, 0xFF))
            .as(
                (seed, from, to, fill) -> {
                  byte[] bytes = new byte[width];
                  new Random(seed).nextBytes(bytes);
                  Arrays.fill(bytes, Math.min(from, to), Math.max(from, to), fill.byteValue());
                  return new BigInteger(1, bytes);
                });
    return Arbitraries.oneOf(
        withRun, withRun, Arbitraries.of(ZERO, ONE, ONE.shiftLeft(8 * width).subtract(ONE)));
  }

  /** Sets sum, x, a, b, c and the prime, as far as they are given, and returns the new sum. */
  @SuppressWarnings("EnumOrdinal") // Operation mirrors a C enum.
  private static BigInteger run(Operation operation, int parameter, BigInteger... operands)
      throws IOException {
    StringBuilder image = new StringBuilder();
    for (int i = 0; i < operands.length; i++) {
      String digits = operands[i].toString(16);
      image.append("0".repeat(2 * (i < 2 ? LONG : SCALAR) - digits.length())).append(digits);
    }
    for (int at = 0; at < image.length(); at += LONG) {
      send(0x02, at / 2, image.substring(at, Math.min(at + LONG, image.length())));
    }
    send(0x06, parameter, "%02X".formatted(operation.ordinal()));
    String half = "%02X".formatted(LONG / 2);
    return new BigInteger(send(0x04, 0, half) + send(0x04, LONG / 2, half), 16);
  }

  private static String send(int instruction, int parameter, String data) throws IOException {
    String response =
        TestCards.send(card, command(instruction, parameter >> 8, parameter & 0xFF, data));
    assertThat(response).endsWith("9000");
    return response.substring(0, response.length() - 4);
  }
}
