package org.veilcard.credentials;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;
import org.veilcard.credentials.spi.Octets;

/** A public key of Okamoto and Uchiyama: N = p²q, g, and h = g^N mod N. */
public record InspectorKey(BigInteger n, BigInteger g, BigInteger h) {
  public static final int WIDTH = 256;

  /** The length of k in a ciphertext g^m h^k. */
  public static final int RANDOM_BITS = 1536;

  /** Checks the numbers, and derives h. */
  public static InspectorKey of(BigInteger n, BigInteger g) {
    if (n.bitLength() != Byte.SIZE * WIDTH || !n.gcd(BigInteger.valueOf(6)).equals(ONE)) {
      throw new BadInputException("An inspector's modulus has 2048 bits, and no factor 2 or 3");
    }
    BigInteger h = g.modPow(n, n);
    if (g.compareTo(n) >= 0 || !g.gcd(n).equals(ONE) || h.multiply(h).mod(n).equals(ONE)) {
      throw new BadInputException("The inspector's g is not a usable unit modulo N");
    }
    return new InspectorKey(n, g, h);
  }

  /** Returns N, g and h as a card takes them. */
  public List<byte[]> elements() {
    return Stream.of(n, g, h).map(number -> Octets.fixed(number, WIDTH)).toList();
  }

  public byte[] fingerprint() {
    return Octets.sha256(elements().toArray(byte[][]::new));
  }
}
