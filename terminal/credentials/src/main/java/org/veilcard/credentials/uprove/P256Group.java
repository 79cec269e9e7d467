package org.veilcard.credentials.uprove;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.math.BigInteger;
import org.bouncycastle.asn1.x9.X9ECParameters;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.math.ec.ECCurve;
import org.bouncycastle.math.ec.ECFieldElement;
import org.bouncycastle.math.ec.ECPoint;
import org.bouncycastle.math.ec.FixedPointCombMultiplier;
import org.bouncycastle.util.Arrays;

/** NIST P-256. Its cofactor is 1, so every point on the curve is in the group. */
final class P256Group extends PrimeOrderGroup {
  private static final X9ECParameters DOMAIN = CustomNamedCurves.getByName("P-256");
  private static final ECCurve CURVE = DOMAIN.getCurve();
  private static final BigInteger FIELD_PRIME = CURVE.getField().getCharacteristic();
  private static final byte UNCOMPRESSED = 4;

  static final P256Group P256 = new P256Group();

  private P256Group() {}

  @Override
  public BigInteger order() {
    return DOMAIN.getN();
  }

  @Override
  public Element generator() {
    return new Point(DOMAIN.getG());
  }

  @Override
  public int elementBytes() {
    return 2 * SCALAR_BYTES;
  }

  @Override
  public Element fromCardBytes(byte[] bytes) {
    return fromOctets(Arrays.prepend(bytes, UNCOMPRESSED));
  }

  @Override
  Element fromOctets(byte[] octets) {
    if (octets.length != 1 + elementBytes() || octets[0] != UNCOMPRESSED) {
      throw new IllegalArgumentException("not an uncompressed P-256 point");
    }
    try {
      return new Point(CURVE.decodePoint(octets));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("not a point on P-256", e);
    }
  }

  @Override
  String algorithm() {
    return "UP256";
  }

  @Override
  void describe(Hash hash) {
    hash.number(FIELD_PRIME)
        .number(CURVE.getA().toBigInteger())
        .number(CURVE.getB().toBigInteger())
        .element(generator())
        .number(order())
        .number(DOMAIN.getH());
  }

  @Override
  Element derive(byte[] context, int index) {
    return search(context, index).point();
  }

  /** The counter and y, which spare the card the square roots. */
  @Override
  public byte[] scopeHint(byte[] scope) {
    Found base = search(scope, 0);
    return Arrays.prepend(base.point().point().getYCoord().getEncoded(), (byte) base.counter());
  }

  private record Found(int counter, Point point) {}

  /** Index, counter and block number enter as decimal text, as in Microsoft's published values. */
  private static Found search(byte[] context, int index) {
    for (int counter = 0; ; counter++) {
      byte[] suffix = (Integer.toString(index) + counter + "0").getBytes(US_ASCII);
      BigInteger digest = new BigInteger(1, new Hash().raw(context).raw(suffix).digest());
      ECFieldElement x = CURVE.fromBigInteger(digest.mod(FIELD_PRIME));
      ECFieldElement root = x.square().add(CURVE.getA()).multiply(x).add(CURVE.getB()).sqrt();
      if (root != null) {
        BigInteger y = root.toBigInteger().min(root.negate().toBigInteger());
        return new Found(counter, new Point(CURVE.validatePoint(x.toBigInteger(), y)));
      }
    }
  }

  @Override
  byte[] profileContext() {
    return "U-Prove Recommended Parameters ProfileP-256".getBytes(US_ASCII);
  }

  private record Point(ECPoint point) implements Element {
    @Override
    public Element times(Element other) {
      return new Point(point.add(((Point) other).point));
    }

    @Override
    public Element pow(BigInteger exponent) {
      return new Point(point.multiply(exponent.mod(DOMAIN.getN())));
    }

    /** The comb does the same additions and table scans for every exponent. */
    @Override
    public Element powSecret(BigInteger exponent) {
      return new Point(new FixedPointCombMultiplier().multiply(point, exponent));
    }

    @Override
    public boolean isIdentity() {
      return point.isInfinity();
    }

    @Override
    public byte[] octets() {
      return point.getEncoded(false);
    }

    @Override
    public byte[] cardBytes() {
      return Arrays.copyOfRange(octets(), 1, 1 + 2 * SCALAR_BYTES);
    }
  }
}
