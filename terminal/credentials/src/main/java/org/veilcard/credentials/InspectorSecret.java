package org.veilcard.credentials;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;

import java.math.BigInteger;
import java.security.SecureRandom;
import org.bouncycastle.util.BigIntegers;

/** The prime p of an {@link InspectorKey}, which decrypts. Not a record, so never printed. */
final class InspectorSecret {
  private static final int PRIME_BITS = 683;
  private static final int MESSAGE_BITS = 256;
  private static final int BLINDING_BITS = 64;
  private static final SecureRandom RANDOM = new SecureRandom();

  private final InspectorKey key;
  private final BigInteger p;

  /** Throws {@link BadInputException} unless p belongs to the key. */
  InspectorSecret(InspectorKey key, BigInteger p) {
    this.key = key;
    this.p = p;
    if (p.bitLength() != PRIME_BITS
        || key.n().mod(p.multiply(p)).signum() != 0
        || logarithm(key.g()).signum() == 0) {
      throw new BadInputException("It does not belong to the inspector's public key");
    }
  }

  static InspectorSecret generate() {
    while (true) {
      BigInteger p = BigInteger.probablePrime(PRIME_BITS, RANDOM);
      BigInteger q = BigInteger.probablePrime(PRIME_BITS, RANDOM);
      BigInteger n = p.multiply(p).multiply(q);
      if (n.bitLength() == Byte.SIZE * InspectorKey.WIDTH) {
        BigInteger g = BigIntegers.createRandomInRange(TWO, n.subtract(TWO), RANDOM);
        return new InspectorSecret(InspectorKey.of(n, g), p);
      }
    }
  }

  InspectorKey key() {
    return key;
  }

  BigInteger p() {
    return p;
  }

  /**
   * Returns the m of a ciphertext whose proof has been verified.
   *
   * @throws RefusedException if m is longer than any attribute, as it could then give p away
   */
  BigInteger decrypt(BigInteger ciphertext) {
    BigInteger m =
        logarithm(ciphertext).multiply(BigIntegers.modOddInverse(p, logarithm(key.g()))).mod(p);
    if (m.bitLength() > MESSAGE_BITS) {
      throw noAttribute();
    }
    return m;
  }

  /** One refusal for every plaintext out of range, so that it tells nothing about p. */
  static RefusedException noAttribute() {
    return new RefusedException("The ciphertext holds no value of its attribute");
  }

  /**
   * L(x^(p-1) mod p²), with L(x) = (x - 1)/p. A random multiple of the order blinds the exponent.
   */
  private BigInteger logarithm(BigInteger x) {
    BigInteger exponent =
        p.subtract(ONE).multiply(p.multiply(new BigInteger(BLINDING_BITS, RANDOM)).add(ONE));
    return x.modPow(exponent, key.n()).mod(p.multiply(p)).subtract(ONE).divide(p);
  }
}
