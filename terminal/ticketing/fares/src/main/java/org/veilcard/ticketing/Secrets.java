package org.veilcard.ticketing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Random values and digests, as hexadecimal text. */
public final class Secrets {
  private static final SecureRandom RANDOM = new SecureRandom();

  private Secrets() {}

  public static byte[] randomBytes(int length) {
    byte[] bytes = new byte[length];
    RANDOM.nextBytes(bytes);
    return bytes;
  }

  /** {@code length} random bytes. */
  public static String random(int length) {
    return hex(randomBytes(length));
  }

  /** A PIN that starts with no zero, which a spreadsheet would drop. */
  public static String pin(int digits) {
    long least = (long) Math.pow(10, digits - 1);
    return Long.toString(RANDOM.nextLong(least, 10 * least));
  }

  /** The first 8 bytes of a text's digest, as a number. */
  public static long shortDigest(String text) {
    return HexFormat.fromHexDigitsToLong(digest(text), 0, 16);
  }

  /** SHA-256. */
  public static String digest(byte[] data) {
    try {
      return hex(MessageDigest.getInstance("SHA-256").digest(data));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Every Java platform has SHA-256", e);
    }
  }

  public static String digest(String text) {
    return digest(text.getBytes(UTF_8));
  }

  /** HMAC-SHA-256. */
  public static String mac(String key, String text) {
    try {
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(bytes(key), mac.getAlgorithm()));
      return hex(mac.doFinal(text.getBytes(UTF_8)));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Every Java platform has HMAC-SHA-256", e);
    }
  }

  /** Compares in time that does not depend on where the two differ. */
  public static boolean same(String a, String b) {
    return MessageDigest.isEqual(a.getBytes(UTF_8), b.getBytes(UTF_8));
  }

  public static String hex(byte[] bytes) {
    return HexFormat.of().formatHex(bytes);
  }

  public static byte[] bytes(String hex) {
    return HexFormat.of().parseHex(hex);
  }
}
