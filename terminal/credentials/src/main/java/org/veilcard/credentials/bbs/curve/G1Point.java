package org.veilcard.credentials.bbs.curve;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.veilcard.credentials.BadInputException;
import supranational.blst.P1;
import supranational.blst.P1_Affine;

/**
 * A point of the group G1. Immutable: blst computes in place, so each operation works on a copy.
 */
public final class G1Point {
  public static final int BYTES = 48;
  public static final G1Point GENERATOR = new G1Point(P1.generator());
  public static final G1Point IDENTITY = new G1Point(new P1());

  private final P1 point;

  private G1Point(P1 point) {
    this.point = point;
  }

  /**
   * Reads a compressed point. Throws {@link BadInputException} for the identity, and outside G1.
   */
  public static G1Point decode(byte[] encoded) {
    if (encoded.length != BYTES) {
      throw new BadInputException("A point of G1 has " + BYTES + " bytes, not " + encoded.length);
    }
    P1_Affine point;
    try {
      point = new P1_Affine(encoded);
    } catch (RuntimeException e) {
      throw new BadInputException("A point is not on the curve of G1", e);
    }
    if (point.is_inf() || !point.in_group()) {
      throw new BadInputException("A point is the identity, or lies outside the group G1");
    }
    return new G1Point(point.to_jacobian());
  }

  /** Hashes to the curve by the suite BLS12381G1_XMD:SHA-256_SSWU_RO_ of RFC 9380. */
  public static G1Point hashTo(byte[] message, String tag) {
    return new G1Point(new P1().hash_to(message, tag));
  }

  /** Returns the sum of each point times the scalar at its index. */
  public static G1Point sumOfProducts(List<G1Point> points, List<BigInteger> scalars) {
    if (points.size() != scalars.size()) {
      throw new IllegalArgumentException("Each point needs one scalar");
    }
    P1 sum = new P1();
    for (int i = 0; i < points.size(); i++) {
      sum.add(points.get(i).times(scalars.get(i)).point);
    }
    return new G1Point(sum);
  }

  /** Adds many points without a copy for each. */
  public static G1Point sum(List<G1Point> points) {
    P1 sum = new P1();
    points.forEach(each -> sum.add(each.point));
    return new G1Point(sum);
  }

  public G1Point plus(G1Point other) {
    return new G1Point(point.dup().add(other.point));
  }

  public G1Point minus(G1Point other) {
    return plus(other.negate());
  }

  public G1Point negate() {
    return new G1Point(point.dup().neg());
  }

  /** Multiplies by any number, which is taken modulo r. */
  public G1Point times(BigInteger scalar) {
    return new G1Point(point.dup().mult(Bls12381.toNative(scalar)));
  }

  public boolean isIdentity() {
    return point.is_inf();
  }

  /** Returns the compressed form: x, with three flags in its top bits. */
  public byte[] encode() {
    return point.compress();
  }

  /** Returns x ‖ y, which a card takes because it cannot afford a square root. */
  public byte[] coordinates() {
    return point.serialize();
  }

  P1_Affine affine() {
    return point.to_affine();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof G1Point that && point.is_equal(that.point);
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
