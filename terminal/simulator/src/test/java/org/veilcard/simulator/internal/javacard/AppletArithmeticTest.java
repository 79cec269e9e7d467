package org.veilcard.simulator.internal.javacard;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.veilcard.applet.ArithmeticProbe.A;
import static org.veilcard.applet.ArithmeticProbe.B;
import static org.veilcard.applet.ArithmeticProbe.C;
import static org.veilcard.applet.ArithmeticProbe.CHALLENGE;
import static org.veilcard.applet.ArithmeticProbe.KEPT;
import static org.veilcard.applet.ArithmeticProbe.LONG_MASK;
import static org.veilcard.applet.ArithmeticProbe.MESSAGE;
import static org.veilcard.applet.ArithmeticProbe.MODULUS;

import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.BeforeContainer;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.DERSequence;
import org.veilcard.applet.ArithmeticProbe;
import org.veilcard.simulator.Quirk;

/** The applet's arithmetic against BigInteger, on each of its routes. */
class AppletArithmeticTest {
  private static final BigInteger STRAY = BigInteger.valueOf(24);
  private static final BigInteger RING = BigInteger.valueOf(3).shiftLeft(2046).subtract(ONE);

  private static ProbedCard usual;
  private static List<ProbedCard> all;

  @BeforeContainer
  static void install() throws IOException {
    usual = new ProbedCard();
    all =
        List.of(
            usual,
            new ProbedCard(Quirk.NO_TRANSIENT_KEYS, Quirk.STRIPS_LEADING_ZEROS),
            new ProbedCard(Quirk.NO_SPECIAL_MODULI),
            new ProbedCard(Quirk.PUBLIC_POWERS_ONLY));
  }

  @Provide
  Arbitrary<ProbedCard> chips() {
    return Arbitraries.of(all);
  }

  @Provide
  Arbitrary<Integer> lengths() {
    return Arbitraries.of(128, 256);
  }

  @Property(tries = 300, seed = "1")
  void tripleProduct(
      @ForAll("chips") ProbedCard card, @ForAll("lengths") int length, @ForAll Random random)
      throws IOException {
    BigInteger n = modulus(random, length);
    BigInteger a = residue(random, n);
    BigInteger b = residue(random, n);
    // A sum within a little of a multiple of n is where the estimate from the top bytes is off.
    BigInteger nudge = BigInteger.valueOf(random.nextInt(5) - 2L);
    BigInteger c =
        switch (random.nextInt(4)) {
          case 0 -> a.add(b).add(nudge).mod(n);
          case 1 -> a.add(b).negate().add(nudge).mod(n);
          default -> residue(random, n);
        };

    multiply(card, length, n, a, b, c);

    assertThat(card.read(A, 0, length)).isEqualTo(a.multiply(b).multiply(c).multiply(STRAY).mod(n));
  }

  @Property(tries = 40, seed = "2")
  void power(@ForAll("chips") ProbedCard card, @ForAll("lengths") int length, @ForAll Random random)
      throws IOException {
    BigInteger n = modulus(random, length);
    BigInteger base = residue(random, n);
    BigInteger exponent = awkward(random, 8 * length).max(TWO);
    card.write(MODULUS, length, n);
    card.write(A, length, base);
    card.write(B, length, exponent);

    card.run(ArithmeticProbe.POWER, length, 0);

    assertThat(card.read(A, 0, length)).isEqualTo(base.modPow(exponent, n));
  }

  @Property(tries = 100, seed = "3")
  void divisionByTheStrayFactor(@ForAll("lengths") int length, @ForAll Random random)
      throws IOException {
    BigInteger n = modulus(random, length);
    BigInteger x = residue(random, n);
    usual.write(MODULUS, length, n);
    usual.write(A, length, x);

    usual.run(ArithmeticProbe.DIVIDE, length, 0);

    assertThat(usual.read(A, 0, length)).isEqualTo(x.multiply(STRAY.modInverse(n)).mod(n));
  }

  @Property(tries = 400, seed = "4")
  void integerProduct(
      @ForAll("chips") ProbedCard card,
      @ForAll @IntRange(min = 1, max = 400) int xLength,
      @ForAll @IntRange(min = 1, max = 48) int yLength,
      @ForAll Random random)
      throws IOException {
    BigInteger x = awkward(random, 8 * xLength);
    BigInteger y = awkward(random, 8 * yLength);
    card.write(MESSAGE, xLength, x);
    card.write(KEPT, yLength, y);

    card.run(ArithmeticProbe.MULTIPLY, xLength, yLength);

    assertThat(card.read(MESSAGE, 0, xLength + yLength)).isEqualTo(x.multiply(y));
  }

  /**
   * What leaves the card must be a function of the response and the challenge, and nothing else.
   */
  @Property(tries = 300, seed = "5")
  void shortResponse(@ForAll @IntRange(min = 58, max = 81) int width, @ForAll Random random)
      throws IOException {
    BigInteger x = awkward(random, Math.min(256, 8 * width - 264));
    BigInteger mask = awkward(random, 8 * width - 1);
    BigInteger c = hash(random);
    usual.write(KEPT, 32, x);
    usual.write(MESSAGE, width, mask);
    usual.write(CHALLENGE, 32, c);

    usual.run(ArithmeticProbe.SHORT_RESPONSE, width, 0);

    BigInteger t = ONE.shiftLeft(1549);
    BigInteger offset = window(t.add(c.shiftLeft(152))).subtract(window(t));
    assertThat(usual.read(MESSAGE, 0, width))
        .isEqualTo(mask.add(c.multiply(x)).add(offset).mod(ONE.shiftLeft(8 * width)));
  }

  @Property(tries = 200, seed = "6")
  void longResponse(@ForAll("lengths") int length, @ForAll Random random) throws IOException {
    int secretLength = length == 128 ? 213 : 353;
    int width = length == 128 ? 255 : 401;
    BigInteger x = awkward(random, 8 * secretLength);
    BigInteger mask = awkward(random, 8 * width - 4);
    BigInteger c = hash(random);
    usual.write(MESSAGE, secretLength, x);
    usual.write(MESSAGE, LONG_MASK, width, mask);
    usual.write(CHALLENGE, 32, c);

    usual.run(ArithmeticProbe.LONG_RESPONSE, length, secretLength);

    BigInteger stray = c.pow(2).shiftLeft(15).add(c.shiftLeft(8)).shiftRight(272);
    assertThat(usual.read(MESSAGE, LONG_MASK, width))
        .isEqualTo(mask.add(c.multiply(x)).add(stray).add(stray.shiftLeft(1512)));
  }

  @Property(tries = 200, seed = "7")
  void challengeHash(@ForAll("lengths") int length, @ForAll Random random)
      throws IOException, GeneralSecurityException {
    BigInteger context = awkward(random, 256);
    BigInteger x = awkward(random, 8 * length);
    BigInteger y = awkward(random, 8 * length);
    BigInteger nonce = awkward(random, 128);
    usual.write(KEPT, 48, context.shiftLeft(128).add(nonce));
    usual.write(A, length, x);
    usual.write(B, length, y);

    usual.run(ArithmeticProbe.CHALLENGE_HASH, length, 0);

    ASN1Encodable[] integers =
        Stream.of(BigInteger.valueOf(4), context, x, y, nonce)
            .map(ASN1Integer::new)
            .toArray(ASN1Encodable[]::new);
    byte[] hash =
        MessageDigest.getInstance("SHA-256").digest(new DERSequence(integers).getEncoded());
    assertThat(usual.read(CHALLENGE, 0, 32)).isEqualTo(new BigInteger(1, hash));
  }

  @Example
  void stepsDoNotDependOnTheOperands() throws IOException {
    Random random = new Random(8);
    BigInteger n = modulus(random, 256);
    Set<Map<String, Long>> triples = new HashSet<>();
    Set<Map<String, Long>> products = new HashSet<>();
    for (int i = 0; i < 40; i++) {
      BigInteger a = new BigInteger(2200, random).mod(n);
      BigInteger b = new BigInteger(2200, random).mod(n);
      triples.add(multiply(usual, 256, n, a, b, residue(random, n)));
      usual.write(MESSAGE, 353, awkward(random, 8 * 353));
      usual.write(KEPT, 32, awkward(random, 256));
      products.add(usual.run(ArithmeticProbe.MULTIPLY, 353, 32));
    }
    assertThat(triples).hasSize(1);
    assertThat(products).hasSize(1);
  }

  private static Map<String, Long> multiply(
      ProbedCard card, int length, BigInteger n, BigInteger a, BigInteger b, BigInteger c)
      throws IOException {
    card.write(MODULUS, length, n);
    card.write(A, length, a);
    card.write(B, length, b);
    card.write(C, length, c);
    return card.run(ArithmeticProbe.TRIPLE, length, 0);
  }

  /** Coprime to 6, with a top byte at either end of its range or anywhere in it. */
  static BigInteger modulus(Random random, int length) {
    int top = List.of(0x80, 0xFF, 0x80 + random.nextInt(0x80)).get(random.nextInt(3));
    int bits = 8 * length - 8;
    BigInteger n =
        BigInteger.valueOf(top).shiftLeft(bits).add(new BigInteger(bits, random)).setBit(0);
    return n.mod(BigInteger.valueOf(3)).signum() == 0 ? n.add(TWO) : n;
  }

  private static BigInteger residue(Random random, BigInteger n) {
    BigInteger x = awkward(random, n.bitLength()).mod(n);
    return random.nextBoolean() ? x : n.subtract(ONE).subtract(x);
  }

  /** Up to that many bits: an extreme, a number with leading zeros or long carries, or any. */
  static BigInteger awkward(Random random, int bits) {
    BigInteger ones = ONE.shiftLeft(bits).subtract(ONE);
    return switch (random.nextInt(8)) {
      case 0 -> ZERO;
      case 1 -> ONE;
      case 2 -> ones;
      case 3 -> new BigInteger(1 + random.nextInt(bits), random);
      case 4 -> ones.shiftLeft(random.nextInt(bits)).and(ones).shiftRight(random.nextInt(bits));
      default -> new BigInteger(bits, random);
    };
  }

  /** A challenge is a hash: it may start with zeros, but has no structure. */
  private static BigInteger hash(Random random) {
    return new BigInteger(256 - 8 * random.nextInt(4), random);
  }

  private static BigInteger window(BigInteger y) {
    return y.pow(3).mod(RING).shiftRight(64);
  }
}
