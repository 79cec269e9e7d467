package org.veilcard.mechanisms.spi;

import java.security.SecureRandom;
import java.util.List;
import java.util.stream.Stream;

/** Salts, keys, nonces and decoys. */
public final class FreshBytes {
  public static final SecureRandom RANDOM = new SecureRandom();

  private FreshBytes() {}

  public static byte[] of(int length) {
    byte[] bytes = new byte[length];
    RANDOM.nextBytes(bytes);
    return bytes;
  }

  public static List<byte[]> list(int count, int length) {
    return Stream.generate(() -> of(length)).limit(count).toList();
  }
}
