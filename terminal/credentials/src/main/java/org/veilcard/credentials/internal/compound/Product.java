package org.veilcard.credentials.internal.compound;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;

/** A product of powers of units modulo n. An exponent may be negative. */
record Product(BigInteger n, BigInteger value) {
  static Product modulo(BigInteger n) {
    return new Product(n, ONE);
  }

  Product times(BigInteger factor) {
    return new Product(n, value.multiply(factor).mod(n));
  }

  Product times(BigInteger base, BigInteger exponent) {
    return times(base.modPow(exponent, n));
  }
}
