package org.veilcard.credentials.bbs.curve;

import java.math.BigInteger;
import java.util.random.RandomGenerator;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.hash2curve.impl.XmdMessageExpansion;
import org.bouncycastle.util.BigIntegers;
import org.veilcard.credentials.BadInputException;
import supranational.blst.Scalar;

/** The curve's constants, and its scalars: numbers modulo the order r of G1 and G2. */
public final class Bls12381 {
  public static final BigInteger ORDER =
      new BigInteger("73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001", 16);

  /** The prime p of the field that holds the coordinates of G1. */
  public static final BigInteger FIELD =
      new BigInteger(
          "1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf"
              + "6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab",
          16);

  public static final int SCALAR_BYTES = 32;

  /** So many uniform bytes, reduced modulo r, give a scalar whose bias is below 2^-128. */
  public static final int WIDE_BYTES = 48;

  private static final int SECURITY_BITS = 128;

  private Bls12381() {}

  /** Names the cause on a computer where the native library does not load. */
  public static void requireNativeLibrary() {
    try {
      toNative(BigInteger.ONE);
    } catch (LinkageError e) {
      throw new BadInputException(
          "BLS12-381 needs the native library blst, which did not load. It runs on Linux with glibc"
              + " and on macOS (x86-64 or ARM64), and on Windows (x86-64). It is unpacked into "
              + System.getProperty("java.io.tmpdir")
              + ", which must allow programs; the Java property java.io.tmpdir names another folder",
          e);
    }
  }

  /** Returns a scalar from 1 to r - 1. */
  public static BigInteger randomScalar(RandomGenerator random) {
    byte[] wide = new byte[WIDE_BYTES];
    random.nextBytes(wide);
    return new BigInteger(1, wide).mod(ORDER.subtract(BigInteger.ONE)).add(BigInteger.ONE);
  }

  /** The function expand_message_xmd of RFC 9380, with SHA-256. */
  public static byte[] expand(byte[] message, byte[] tag, int length) {
    return new XmdMessageExpansion(new SHA256Digest(), SECURITY_BITS)
        .expandMessage(message, tag, length);
  }

  public static BigInteger hashToScalar(byte[] message, byte[] tag) {
    return new BigInteger(1, expand(message, tag, WIDE_BYTES)).mod(ORDER);
  }

  /** Returns 1/x modulo r, by the library's routine whose time does not depend on x. */
  public static BigInteger invert(BigInteger x) {
    return new BigInteger(1, toNative(x).inverse().to_bendian());
  }

  /** Returns the 32 bytes of any number, reduced modulo r. */
  public static byte[] encodeScalar(BigInteger x) {
    return BigIntegers.asUnsignedByteArray(SCALAR_BYTES, x.mod(ORDER));
  }

  /** Reads 32 bytes, and throws {@link BadInputException} unless they are from 1 to r - 1. */
  public static BigInteger decodeScalar(byte[] encoded) {
    BigInteger x = new BigInteger(1, encoded);
    if (encoded.length != SCALAR_BYTES || x.signum() == 0 || x.compareTo(ORDER) >= 0) {
      throw new BadInputException("A scalar of BLS12-381 must have 32 bytes, from 1 to r - 1");
    }
    return x;
  }

  /** At its full width, so that a multiplication takes the same steps for every scalar. */
  static Scalar toNative(BigInteger x) {
    return new Scalar().from_bendian(encodeScalar(x));
  }
}
