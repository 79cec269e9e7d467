package org.veilcard.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Locale;
import org.veilcard.credentials.spi.Octets;

/** The random strings that a server hands out. */
final class Codes {
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final int BYTES = 16;
  private static final int MILLION = 1_000_000;

  private Codes() {}

  /** Returns 128 random bits, in hex. */
  static String draw() {
    byte[] bytes = new byte[BYTES];
    RANDOM.nextBytes(bytes);
    return HexFormat.of().formatHex(bytes);
  }

  static String sixDigits() {
    return String.format(Locale.ROOT, "%06d", RANDOM.nextInt(MILLION));
  }

  static long batch() {
    return RANDOM.nextLong();
  }

  /** Returns the store's key for a string that anybody may have sent. */
  static String key(String kind, String code) {
    return kind + "-" + HexFormat.of().formatHex(Octets.sha256(code.getBytes(UTF_8)));
  }
}
