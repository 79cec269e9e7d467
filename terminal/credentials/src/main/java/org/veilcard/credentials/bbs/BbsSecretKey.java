package org.veilcard.credentials.bbs;

import java.math.BigInteger;
import java.util.random.RandomGenerator;
import org.bouncycastle.util.Pack;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.bbs.curve.Bls12381;
import org.veilcard.credentials.bbs.curve.G2Point;

/** The draft's secret key SK. */
public final class BbsSecretKey {
  private static final int LEAST_MATERIAL = 32;
  private static final int MOST_INFORMATION = 0xFFFF;

  private final BigInteger scalar;
  private final BbsPublicKey publicKey;

  private BbsSecretKey(BigInteger scalar) {
    this.scalar = scalar;
    publicKey = new BbsPublicKey(G2Point.GENERATOR.times(scalar));
  }

  public static BbsSecretKey generate(RandomGenerator random) {
    return new BbsSecretKey(Bls12381.randomScalar(random));
  }

  /** The draft's KeyGen, from at least 32 secret bytes and optional public information. */
  public static BbsSecretKey derive(byte[] material, byte[] information) {
    if (material.length < LEAST_MATERIAL || information.length > MOST_INFORMATION) {
      throw new BadInputException(
          "A BBS key needs at least 32 bytes of material, and at most 65,535 of information");
    }
    byte[] length = Pack.shortToBigEndian((short) information.length);
    byte[] input = new HashInput().raw(material).raw(length).raw(information).bytes();
    return new BbsSecretKey(Bls12381.hashToScalar(input, BbsSuite.tag("KEYGEN_DST_")));
  }

  public static BbsSecretKey decode(byte[] encoded) {
    return new BbsSecretKey(Bls12381.decodeScalar(encoded));
  }

  public byte[] encode() {
    return Bls12381.encodeScalar(scalar);
  }

  public BbsPublicKey publicKey() {
    return publicKey;
  }

  BigInteger scalar() {
    return scalar;
  }
}
