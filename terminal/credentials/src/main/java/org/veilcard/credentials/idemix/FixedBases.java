package org.veilcard.credentials.idemix;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Products of powers of a key's bases, by the bucket method of Brickell, Gordon, McCurley and
 * Wilson. With g^(128^j) stored, a product costs one multiplication for every 7 bits of exponent,
 * and no squaring. Its time depends on the exponents, so none may be an issuer's secret.
 *
 * <p>Reducing modulo n costs twice as much as multiplying, so the buckets are not reduced until the
 * end. A bucket is cut into three pieces a_k of w bits, a little over half of n's, and the table
 * has t_k = t 2^(wk) mod n. Then the sum of the a_k t_k is congruent to the product with t, and
 * again fits three pieces.
 */
final class FixedBases {
  private static final int DIGIT_BITS = 7;
  private static final BigInteger RADIX = ONE.shiftLeft(DIGIT_BITS);

  private static final int PIECES = 3;

  /** A base with its exponent, which is not negative. */
  record Power(BigInteger base, BigInteger exponent) {}

  private final BigInteger n;
  private final int bits;
  private final BigInteger reciprocal;
  private final int pieceBits;
  private final BigInteger pieceMask;

  /** For each base g and each j, the three multiples t_k of t = g^(128^j). */
  private final Map<BigInteger, List<List<BigInteger>>> tables = new ConcurrentHashMap<>();

  FixedBases(BigInteger n) {
    this.n = n;
    this.bits = n.bitLength();
    this.reciprocal = ONE.shiftLeft(2 * bits).divide(n);
    this.pieceBits = bits / 2 + 2;
    this.pieceMask = ONE.shiftLeft(pieceBits).subtract(ONE);
  }

  BigInteger product(List<Power> powers) {
    BigInteger[] buckets = new BigInteger[1 << DIGIT_BITS];
    Arrays.fill(buckets, ONE);
    for (Power power : powers) {
      int digits = (power.exponent.bitLength() + DIGIT_BITS - 1) / DIGIT_BITS;
      List<List<BigInteger>> table = table(power.base, digits);
      for (int position = 0; position < digits; position++) {
        int digit = digit(power.exponent, position);
        if (digit != 0) {
          buckets[digit] = multiplyUnreduced(buckets[digit], table.get(position));
        }
      }
    }
    // The running product takes in bucket d with d steps to go, which raises it to the power d.
    BigInteger running = ONE;
    BigInteger result = ONE;
    for (int digit = buckets.length - 1; digit > 0; digit--) {
      running = reduce(running.multiply(reduce(buckets[digit])));
      result = reduce(result.multiply(running));
    }
    return result;
  }

  private BigInteger multiplyUnreduced(BigInteger bucket, List<BigInteger> multiples) {
    BigInteger sum = BigInteger.ZERO;
    BigInteger rest = bucket;
    for (BigInteger multiple : multiples) {
      sum = sum.add(rest.and(pieceMask).multiply(multiple));
      rest = rest.shiftRight(pieceBits);
    }
    return sum;
  }

  private List<BigInteger> multiples(BigInteger t) {
    return Stream.iterate(t, each -> reduce(each.shiftLeft(pieceBits))).limit(PIECES).toList();
  }

  /** Barrett's reduction, since BigInteger multiplies several times faster than it divides. */
  private BigInteger reduce(BigInteger product) {
    BigInteger quotient = product.shiftRight(bits - 1).multiply(reciprocal).shiftRight(bits + 1);
    BigInteger rest = product.subtract(quotient.multiply(n));
    while (rest.compareTo(n) >= 0) {
      rest = rest.subtract(n);
    }
    return rest;
  }

  /** Tables grow on demand, so callers bound their exponents. A published table never changes. */
  private List<List<BigInteger>> table(BigInteger base, int digits) {
    return tables.compute(
        base,
        (unused, known) -> {
          if (known != null && known.size() >= digits) {
            return known;
          }
          List<List<BigInteger>> table =
              new ArrayList<>(known == null ? List.of(multiples(base)) : known);
          while (table.size() < digits) {
            table.add(multiples(table.get(table.size() - 1).get(0).modPow(RADIX, n)));
          }
          return table;
        });
  }

  private static int digit(BigInteger exponent, int position) {
    int digit = 0;
    for (int bit = 0; bit < DIGIT_BITS; bit++) {
      digit |= exponent.testBit(position * DIGIT_BITS + bit) ? 1 << bit : 0;
    }
    return digit;
  }
}
