package org.veilcard.simulator.internal.javacard;

import java.security.SecureRandom;
import java.util.ArrayDeque;
import java.util.Queue;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.prng.DigestRandomGenerator;

/** One card's random bytes: first those that a test supplied, then a generator's. */
final class Randomness {
  private static final SecureRandom SEEDS = new SecureRandom();

  private final Queue<Byte> supplied = new ArrayDeque<>();
  private DigestRandomGenerator generator = new DigestRandomGenerator(new SHA256Digest());

  Randomness() {
    byte[] seed = new byte[32];
    SEEDS.nextBytes(seed);
    generator.addSeedMaterial(seed);
  }

  void supply(byte[] bytes) {
    for (byte next : bytes) {
      supplied.add(next);
    }
  }

  void seed(long seed) {
    generator = new DigestRandomGenerator(new SHA256Digest());
    generator.addSeedMaterial(seed);
  }

  byte[] draw(int length) {
    byte[] bytes = new byte[length];
    int given = Math.min(length, supplied.size());
    for (int i = 0; i < given; i++) {
      bytes[i] = supplied.remove();
    }
    if (given < length) {
      generator.nextBytes(bytes, given, length - given);
    }
    return bytes;
  }
}
