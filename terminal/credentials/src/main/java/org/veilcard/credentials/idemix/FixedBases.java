package org.veilcard.credentials.idemix;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Products of powers of a key's bases, by the bucket method of Brickell, Gordon, McCurley and
 * Wilson. With g^(128^j) stored, a product costs one multiplication for every 7 bits of exponent,
 * and no squaring. Its time depends on the exponents, so none may be an issuer's secret.
 */
final class FixedBases {
  private static final int DIGIT_BITS = 7;
  private static final BigInteger RADIX = ONE.shiftLeft(DIGIT_BITS);

  /** A base with its exponent, which is not negative. */
  record Power(BigInteger base, BigInteger exponent) {}

  private final BigInteger n;
  private final int bits;
  private final BigInteger reciprocal;
  private final Map<BigInteger, List<BigInteger>> tables = new ConcurrentHashMap<>();

  FixedBases(BigInteger n) {
    this.n = n;
    this.bits = n.bitLength();
    this.reciprocal = ONE.shiftLeft(2 * bits).divide(n);
  }

  BigInteger product(List<Power> powers) {
    BigInteger[] buckets = new BigInteger[1 << DIGIT_BITS];
    Arrays.fill(buckets, ONE);
    for (Power power : powers) {
      int digits = (power.exponent.bitLength() + DIGIT_BITS - 1) / DIGIT_BITS;
      List<BigInteger> table = table(power.base, digits);
      for (int position = 0; position < digits; position++) {
        int digit = digit(power.exponent, position);
        if (digit != 0) {
          buckets[digit] = multiply(buckets[digit], table.get(position));
        }
      }
    }
    // The running product takes in bucket d with d steps to go, which raises it to the power d.
    BigInteger running = ONE;
    BigInteger result = ONE;
    for (int digit = buckets.length - 1; digit > 0; digit--) {
      running = multiply(running, buckets[digit]);
      result = multiply(result, running);
    }
    return result;
  }

  /** Barrett's reduction, since BigInteger multiplies several times faster than it divides. */
  private BigInteger multiply(BigInteger a, BigInteger b) {
    BigInteger product = a.multiply(b);
    BigInteger quotient = product.shiftRight(bits - 1).multiply(reciprocal).shiftRight(bits + 1);
    BigInteger rest = product.subtract(quotient.multiply(n));
    while (rest.compareTo(n) >= 0) {
      rest = rest.subtract(n);
    }
    return rest;
  }

  /** Tables grow on demand, so callers bound their exponents. A published table never changes. */
  private List<BigInteger> table(BigInteger base, int digits) {
    return tables.compute(
        base,
        (unused, known) -> {
          if (known != null && known.size() >= digits) {
            return known;
          }
          List<BigInteger> table = new ArrayList<>(known == null ? List.of(base) : known);
          while (table.size() < digits) {
            table.add(table.get(table.size() - 1).modPow(RADIX, n));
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
