package org.veilcard.credentials.idemix;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;

/** A product of powers of units modulo n. An exponent may be negative. */
record ModularProduct(BigInteger n, BigInteger value) {
  static ModularProduct modulo(BigInteger n) {
    return new ModularProduct(n, ONE);
  }

  ModularProduct times(BigInteger factor) {
    return new ModularProduct(n, value.multiply(factor).mod(n));
  }

  ModularProduct times(BigInteger base, BigInteger exponent) {
    return times(base.modPow(exponent, n));
  }
}
