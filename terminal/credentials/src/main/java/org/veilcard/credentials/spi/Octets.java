package org.veilcard.credentials.spi;

import java.math.BigInteger;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import org.bouncycastle.util.BigIntegers;

/** Unsigned big-endian numbers, and hashes. */
public final class Octets {
  public static final int HASH_LENGTH = 32;

  private Octets() {}

  public static BigInteger number(byte[] bytes) {
    return new BigInteger(1, bytes);
  }

  /** Returns a number without leading zeros, so that zero is empty. */
  public static byte[] minimal(BigInteger number) {
    return number.signum() == 0 ? new byte[0] : BigIntegers.asUnsignedByteArray(number);
  }

  /** Returns a number padded to {@code width} bytes, which it must fit. */
  public static byte[] fixed(BigInteger number, int width) {
    return BigIntegers.asUnsignedByteArray(width, number);
  }

  public static byte[] join(byte[]... parts) {
    return org.bouncycastle.util.Arrays.concatenate(parts);
  }

  /** Hashes the concatenation of the parts. */
  public static byte[] sha256(byte[]... parts) {
    return digest("SHA-256", parts);
  }

  /** Hashes the concatenation of the parts with an algorithm that every JDK has. */
  public static byte[] digest(String algorithm, byte[]... parts) {
    try {
      MessageDigest digest = MessageDigest.getInstance(algorithm);
      for (byte[] part : parts) {
        digest.update(part);
      }
      return digest.digest();
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
