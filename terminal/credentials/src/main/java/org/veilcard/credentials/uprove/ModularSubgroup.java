package org.veilcard.credentials.uprove;

import static java.math.BigInteger.ONE;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.math.BigInteger;
import java.security.SecureRandom;
import org.bouncycastle.util.BigIntegers;
import org.bouncycastle.util.encoders.Hex;

/** The subgroup of 256-bit order q modulo a 2048-bit prime p, OID 1.3.6.1.4.1.311.75.1.1.1. */
final class ModularSubgroup extends PrimeOrderGroup {
  private static final BigInteger P =
      number(
          """
          ef0990061db67a9eaeba265f1b8fa12b553390a8175bcb3d0c2e5ee5dfb826e2
          29ad37431148ce31f8b0e531777f19c1e381c623e600bff7c55a23a8e649ccbc
          f833f2dba99e6ad66e52378e92f7492b24ff8c1e6fb189fa8434f5402fe41524
          9ae02bf92b3ed8eaaaa2202ec3417b2079da4f35e985bb42a421cfaba8160b66
          949983384e56365a4486c046229fc8c818f930b80a60d6c2c2e20c5df880534d
          4240d0d81e9a370eef676a1c3b0ed1d8ff30340a96b21b89f69c54ceb8f3df17
          e31bc20c5b601e994445a1d347a45d95f41ae07176c7380c60db2aceddeeda5c
          5980964362e3a8dd3f973d6d4b241bcf910c7f7a02ed3b60383a0102d8060c27
          """);
  private static final BigInteger Q =
      number("c8f750941d91791904c7186d62368ec19e56b330b669d08708f882e4edb82885");
  private static final String SEED =
      "227cc83035ac2c68e6b4e5fe4b59c0a84ae80330f380de03223e378136d76fc0";
  private static final int ELEMENT_BYTES = 256;
  private static final int BLINDING_BITS = 128;
  private static final SecureRandom RANDOM = new SecureRandom();

  static final ModularSubgroup L2048 = new ModularSubgroup();

  private ModularSubgroup() {}

  private static BigInteger number(String hex) {
    return new BigInteger(1, Hex.decode(hex));
  }

  @Override
  public BigInteger order() {
    return Q;
  }

  @Override
  public Element generator() {
    return recommended(0);
  }

  @Override
  public int elementBytes() {
    return ELEMENT_BYTES;
  }

  @Override
  public Element fromCardBytes(byte[] bytes) {
    return fromOctets(bytes);
  }

  @Override
  Element fromOctets(byte[] octets) {
    if (octets.length <= ELEMENT_BYTES) {
      BigInteger value = new BigInteger(1, octets);
      if (value.compareTo(ONE) > 0 && value.compareTo(P) < 0 && value.modPow(Q, P).equals(ONE)) {
        return new Residue(value);
      }
    }
    throw new IllegalArgumentException("not an element of the 2048-bit subgroup other than 1");
  }

  @Override
  String algorithm() {
    return "UP2048";
  }

  @Override
  void describe(Hash hash) {
    hash.number(P).number(Q).element(generator());
  }

  /** The verifiable generation of FIPS 186-4, A.2.3, with a count of one byte. */
  @Override
  Element derive(byte[] context, int index) {
    BigInteger cofactor = P.subtract(ONE).divide(Q);
    for (int count = 1; ; count++) {
      Hash hash = new Hash().raw(context).raw("ggen".getBytes(US_ASCII)).octet(index).octet(count);
      BigInteger candidate = new BigInteger(1, hash.digest()).modPow(cofactor, P);
      if (candidate.compareTo(ONE) > 0) {
        return new Residue(candidate);
      }
    }
  }

  @Override
  public byte[] scopeHint(byte[] scope) {
    return new byte[0];
  }

  @Override
  byte[] profileContext() {
    return Hex.decode(SEED);
  }

  private record Residue(BigInteger value) implements Element {
    @Override
    public Element times(Element other) {
      return new Residue(value.multiply(((Residue) other).value).mod(P));
    }

    @Override
    public Element pow(BigInteger exponent) {
      return new Residue(value.modPow(exponent.mod(Q), P));
    }

    /** The time of modPow depends on its exponent, so it gets a fresh one of the same class. */
    @Override
    public Element powSecret(BigInteger exponent) {
      BigInteger multiple = new BigInteger(BLINDING_BITS, RANDOM).setBit(BLINDING_BITS).multiply(Q);
      return new Residue(value.modPow(exponent.add(multiple), P));
    }

    @Override
    public boolean isIdentity() {
      return value.equals(ONE);
    }

    @Override
    public byte[] octets() {
      return BigIntegers.asUnsignedByteArray(value);
    }

    @Override
    public byte[] cardBytes() {
      return BigIntegers.asUnsignedByteArray(ELEMENT_BYTES, value);
    }
  }
}
