package org.veilcard.credentials.uprove;

import java.math.BigInteger;

/** A member of a {@link PrimeOrderGroup}. Only the group makes one, so every element is valid. */
public interface Element {
  Element times(Element other);

  /** Raises to a public exponent, which may be negative. */
  Element pow(BigInteger exponent);

  /** Raises to an exponent between 0 and q that the time taken should not betray. */
  Element powSecret(BigInteger exponent);

  boolean isIdentity();

  /** The octet string that stands for this element in hashes and files. */
  byte[] octets();

  /** The fixed-width form that a card reads and writes. */
  byte[] cardBytes();
}
