package org.veilcard.credentials.bbs.curve;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.veilcard.credentials.BadInputException;
import supranational.blst.P2;
import supranational.blst.P2_Affine;

/**
 * A point of the group G2. Immutable: blst computes in place, so each operation works on a copy.
 */
public final class G2Point {
  public static final int BYTES = 96;
  public static final G2Point GENERATOR = new G2Point(P2.generator());
  public static final G2Point IDENTITY = new G2Point(new P2());

  private final P2 point;

  private G2Point(P2 point) {
    this.point = point;
  }

  /**
   * Reads a compressed point. Throws {@link BadInputException} for the identity, and outside G2.
   */
  public static G2Point decode(byte[] encoded) {
    if (encoded.length != BYTES) {
      throw new BadInputException("A point of G2 has " + BYTES + " bytes, not " + encoded.length);
    }
    P2_Affine point;
    try {
      point = new P2_Affine(encoded);
    } catch (RuntimeException e) {
      throw new BadInputException("A point is not on the curve of G2", e);
    }
    if (point.is_inf() || !point.in_group()) {
      throw new BadInputException("A point is the identity, or lies outside the group G2");
    }
    return new G2Point(point.to_jacobian());
  }

  /** Returns the sum of each point times the scalar at its index. */
  public static G2Point sumOfProducts(List<G2Point> points, List<BigInteger> scalars) {
    if (points.size() != scalars.size()) {
      throw new IllegalArgumentException("Each point needs one scalar");
    }
    P2 sum = new P2();
    for (int i = 0; i < points.size(); i++) {
      sum.add(points.get(i).times(scalars.get(i)).point);
    }
    return new G2Point(sum);
  }

  public G2Point plus(G2Point other) {
    return new G2Point(point.dup().add(other.point));
  }

  public G2Point minus(G2Point other) {
    return plus(other.negate());
  }

  public G2Point negate() {
    return new G2Point(point.dup().neg());
  }

  /** Multiplies by any number, which is taken modulo r. */
  public G2Point times(BigInteger scalar) {
    return new G2Point(point.dup().mult(Bls12381.toNative(scalar)));
  }

  public boolean isIdentity() {
    return point.is_inf();
  }

  /** Returns the compressed form: x, with three flags in its top bits. */
  public byte[] encode() {
    return point.compress();
  }

  P2_Affine affine() {
    return point.to_affine();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof G2Point that && point.is_equal(that.point);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(encode());
  }

  @Override
  public String toString() {
    return HexFormat.of().formatHex(encode());
  }
}
