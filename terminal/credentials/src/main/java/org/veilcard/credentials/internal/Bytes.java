package org.veilcard.credentials.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import org.bouncycastle.util.BigIntegers;
import org.veilcard.credentials.BadInputException;

/** Unsigned big-endian numbers, and hashes. */
public final class Bytes {
  public static final int HASH_LENGTH = 32;

  private Bytes() {}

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

  /** Decodes UTF-8, refusing what {@code new String} would silently replace. */
  static String utf8(ByteBuffer bytes) {
    try {
      return UTF_8.newDecoder().decode(bytes).toString();
    } catch (CharacterCodingException e) {
      throw new BadInputException("The text is not valid UTF-8", e);
    }
  }
}
