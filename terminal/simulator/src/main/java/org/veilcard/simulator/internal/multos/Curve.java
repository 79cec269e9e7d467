package org.veilcard.simulator.internal.multos;

import java.math.BigInteger;
import java.util.Arrays;
import org.bouncycastle.asn1.x9.X9ECParameters;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.math.ec.ECPoint;
import org.bouncycastle.util.BigIntegers;

/** The curve primitives, which refuse all that a real chip's answer to is not known. */
final class Curve {
  private static final X9ECParameters P256 = CustomNamedCurves.getByName("secp256r1");
  private static final int WIDTH = 32;

  private Curve() {}

  /** The curve of a domain: 00, length, p, a, b, Gx, Gy, n, h. Only P-256 is known. */
  static Curve of(byte[] domain) {
    BigInteger[] given = new BigInteger[6];
    Arrays.setAll(given, i -> BigIntegers.fromUnsignedByteArray(domain, 2 + i * WIDTH, WIDTH));
    BigInteger[] expected = {
      P256.getCurve().getField().getCharacteristic(),
      P256.getCurve().getA().toBigInteger(),
      P256.getCurve().getB().toBigInteger(),
      P256.getG().getAffineXCoord().toBigInteger(),
      P256.getG().getAffineYCoord().toBigInteger(),
      P256.getN()
    };
    require(Arrays.equals(given, expected) && domain[domain.length - 1] == 1, "not P-256's domain");
    return new Curve();
  }

  byte[] add(byte[] p, byte[] q) {
    ECPoint sum = decode(p).add(decode(q));
    require(!sum.isInfinity(), "the sum is the point at infinity");
    return sum.getEncoded(false);
  }

  byte[] multiply(byte[] point, BigInteger scalar) {
    require(scalar.signum() > 0, "the scalar is zero");
    require(scalar.compareTo(P256.getN()) < 0, "the scalar is not below the order");
    return decode(point).multiply(scalar).getEncoded(false);
  }

  private static ECPoint decode(byte[] point) {
    require(point[0] == 4, "a point does not start with 04");
    try {
      return P256.getCurve().decodePoint(point);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("a point is not on the curve", e);
    }
  }

  private static void require(boolean condition, String problem) {
    if (!condition) {
      throw new IllegalArgumentException(problem);
    }
  }
}
