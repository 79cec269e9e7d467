package org.veilcard.conformance.fuzz;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Turns a fuzzer's bytes into decisions. When they run out, every decision is the first. */
final class Dice {
  private final ByteBuffer input;

  Dice(byte[] input) {
    this.input = ByteBuffer.wrap(input);
  }

  /** Inputs for a short run that is the same every time. */
  static Stream<byte[]> seeded(int count, int length) {
    Random random = new Random(7816);
    return Stream.generate(() -> new byte[length]).peek(random::nextBytes).limit(count);
  }

  boolean remain() {
    return input.hasRemaining();
  }

  /** A number from 0 up to, but not including, a bound of at most 65,536. */
  int below(int bound) {
    return (bound > 256 ? octet() << 8 | octet() : octet()) % bound;
  }

  <T> T among(List<T> options) {
    return options.get(below(options.size()));
  }

  /** The data with one fault: a changed byte, an extreme run, or another length. */
  byte[] spoil(byte[] data, int longest) {
    byte[] spoilt = data.length == 0 ? new byte[1] : data.clone();
    // Lengths, counts and masks stand near the start.
    int position = below(below(2) == 0 ? Math.min(spoilt.length, 48) : spoilt.length);
    switch (below(6)) {
      case 0 -> spoilt[position] ^= (byte) (1 << below(8));
      case 1 -> spoilt[position] = (byte) octet();
      case 2 -> spoilt[position] = among(List.of(0x00, 0x7F, 0x80, 0x81, 0x82, 0xFF)).byteValue();
      case 3 -> Arrays.fill(spoilt, position, spoilt.length, (byte) -below(2));
      case 4 -> spoilt = Arrays.copyOf(spoilt, position);
      default -> spoilt = Arrays.copyOf(spoilt, Math.min(longest, spoilt.length + 1 + below(40)));
    }
    return spoilt;
  }

  private int octet() {
    return input.hasRemaining() ? input.get() & 0xFF : 0;
  }
}
