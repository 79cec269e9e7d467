package org.veilcard.credentials.idemix;

import static java.math.BigInteger.ONE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import org.bouncycastle.asn1.ASN1EncodableVector;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.DERSequence;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.spi.Octets;

/** One of gabi's parameter sets. Lengths are in bits, and a mask is what hides a response. */
public record IdemixParameters(
    int modulusBits, String hash, int hashBits, int statisticalBits, int eBits, int vBits) {
  public static final int ATTRIBUTE_BITS = 256;
  static final int E_INTERVAL_BITS = 120;
  static final int PRIME_CERTAINTY = 128;

  /** The 2048-bit set with a longer modulus, and v longer by as much. No card has it. */
  public static final IdemixParameters HOST_3072 =
      new IdemixParameters(3072, "SHA-256", 256, 128, 645, 3844);

  public static IdemixParameters of(Scheme scheme) {
    return switch (scheme) {
      case IDEMIX_1024 -> new IdemixParameters(1024, "SHA-256", 256, 80, 597, 1700);
      case IDEMIX_2048 -> new IdemixParameters(2048, "SHA-256", 256, 128, 645, 2820);
      default -> throw new IllegalArgumentException(scheme + " is not Idemix");
    };
  }

  public int vPrimeBits() {
    return modulusBits + statisticalBits;
  }

  /** Returns the length of the mask for a secret of this length. */
  public int maskBits(int secretBits) {
    return secretBits + statisticalBits + hashBits;
  }

  /** Returns 2^(l_e - 1), where the interval of e starts. */
  public BigInteger eFloor() {
    return ONE.shiftLeft(eBits - 1);
  }

  /** Tells whether e is a prime in its interval. A card can afford to check only the interval. */
  public boolean isValidExponent(BigInteger e) {
    BigInteger offset = e.subtract(eFloor());
    return offset.signum() > 0
        && offset.bitLength() < E_INTERVAL_BITS
        && e.isProbablePrime(PRIME_CERTAINTY);
  }

  /** Returns H(x_1, ..., x_t): the hash of the DER sequence t, x_1, ..., x_t. */
  public BigInteger challenge(BigInteger... numbers) {
    ASN1EncodableVector sequence = new ASN1EncodableVector();
    sequence.add(new ASN1Integer(numbers.length));
    for (BigInteger number : numbers) {
      sequence.add(new ASN1Integer(number));
    }
    try {
      return Octets.number(Octets.digest(hash, new DERSequence(sequence).getEncoded()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the exponent that stands for an attribute: itself or, if it is long, its hash. */
  public static BigInteger exponent(BigInteger attribute) {
    return attribute.bitLength() > ATTRIBUTE_BITS
        ? Octets.number(Octets.sha256(Octets.minimal(attribute)))
        : attribute;
  }
}
