package org.veilcard.credentials.idemix;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;

import java.math.BigInteger;
import java.security.SecureRandom;
import java.security.spec.RSAPrivateCrtKeySpec;
import java.util.List;
import java.util.stream.Stream;
import org.bouncycastle.util.BigIntegers;

/** The issuer's secret: safe primes p = 2p' + 1 and q = 2q' + 1. Not a record, so never printed. */
final class Factors {
  private static final int BLINDING_BITS = 64;

  final BigInteger p;
  final BigInteger q;
  final BigInteger n;

  /** The order p'q' of the squares modulo n. */
  final BigInteger order;

  private final BigInteger qInverse;

  Factors(BigInteger p, BigInteger q) {
    this.p = p;
    this.q = q;
    this.n = p.multiply(q);
    this.order = p.shiftRight(1).multiply(q.shiftRight(1));
    this.qInverse = q.modInverse(p);
  }

  BigInteger randomExponent(SecureRandom random) {
    return BigIntegers.createRandomInRange(TWO, order.subtract(ONE), random);
  }

  /**
   * Returns base^exponent mod n by the Chinese remainder theorem. BigInteger's time depends on its
   * operands, so each half gets a fresh multiple of the group order added to its exponent, and
   * works modulo a fresh multiple of its prime.
   */
  BigInteger power(BigInteger base, BigInteger exponent, SecureRandom random) {
    BigInteger modP = half(base, exponent, p, random);
    BigInteger modQ = half(base, exponent, q, random);
    return modP.subtract(modQ).multiply(qInverse).mod(p).multiply(q).add(modQ);
  }

  /** Tells whether both are safe primes, and each base is a square modulo both. */
  boolean suits(List<BigInteger> bases) {
    return Stream.of(p, q)
        .allMatch(
            prime ->
                SafePrimes.isSafe(prime)
                    && bases.stream().allMatch(base -> generatesSquares(base, prime)));
  }

  static boolean generatesSquares(BigInteger base, BigInteger prime) {
    return !base.mod(prime).equals(ONE) && base.modPow(prime.shiftRight(1), prime).equals(ONE);
  }

  private static BigInteger half(
      BigInteger base, BigInteger exponent, BigInteger prime, SecureRandom random) {
    BigInteger groupOrder = prime.subtract(ONE);
    BigInteger blinded =
        exponent.mod(groupOrder).add(groupOrder.multiply(new BigInteger(BLINDING_BITS, random)));
    BigInteger modulus = prime.multiply(new BigInteger(BLINDING_BITS, random).setBit(0));
    return base.modPow(blinded, modulus).mod(prime);
  }

  /** Returns these primes as an ordinary RSA key with a public exponent. */
  RSAPrivateCrtKeySpec rsa(BigInteger exponent) {
    BigInteger d = exponent.modInverse(order.shiftLeft(1));
    return new RSAPrivateCrtKeySpec(
        n, exponent, d, p, q, d.mod(p.subtract(ONE)), d.mod(q.subtract(ONE)), qInverse);
  }
}
