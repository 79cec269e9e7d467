package org.veilcard.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Any bytes give a card or a sentence, and nothing else. */
class CardImageFuzzTest {
  private static byte[] sample() throws IOException {
    CardSpec spec = CardSpec.of(Platform.JAVA_CARD).with(Quirk.T0, Quirk.NO_CURVES);
    return new CardImage(spec, Map.of("a", new byte[3], "b[0]", new byte[] {1})).encode();
  }

  /** A sound body, and seeded changes of it for runs without the fuzzer. */
  static Stream<byte[]> bodies() throws IOException {
    byte[] file = sample();
    byte[] body =
        Arrays.copyOfRange(file, CardImage.HEADER_BYTES, file.length - CardImage.DIGEST_BYTES);
    Random random = new Random(1);
    Stream<byte[]> changed =
        Stream.generate(
            () -> {
              byte[] copy = Arrays.copyOf(body, body.length - 1 + random.nextInt(3));
              copy[random.nextInt(copy.length)] = (byte) random.nextInt();
              return copy;
            });
    return Stream.concat(Stream.of(body, file), changed.limit(100));
  }

  /** The input is also tried under a good checksum, which a fuzzer would never find. */
  @ParameterizedTest
  @MethodSource("bodies")
  void parse(byte[] input) throws IOException {
    parseOrRefuse(input);
    parseOrRefuse(CardImage.seal(input));
  }

  /** Jazzer's agent slows every other test in the JVM, so it loads only to fuzz. */
  @MethodSource("bodies")
  @EnabledIfEnvironmentVariable(named = "JAZZER_FUZZ", matches = "1")
  @FuzzTest(maxDuration = "1m")
  void fuzz(byte[] input) throws IOException {
    if (input != null) {
      parse(input);
    }
  }

  @Test
  void everyTruncationAndEveryFlippedBitIsRefused() throws IOException {
    byte[] file = sample();
    for (int i = 0; i < file.length; i++) {
      byte[] cut = Arrays.copyOf(file, i);
      assertThatIllegalArgumentException()
          .isThrownBy(() -> CardImage.decode(cut))
          .withMessageMatching(".*(truncated|empty).*");
      for (int bit = 0; bit < Byte.SIZE; bit++) {
        byte[] flipped = file.clone();
        flipped[i] = (byte) (flipped[i] ^ (1 << bit));
        assertThatIllegalArgumentException().isThrownBy(() -> CardImage.decode(flipped));
      }
    }
  }

  private static void parseOrRefuse(byte[] file) throws IOException {
    CardImage image;
    try {
      image = CardImage.decode(file);
    } catch (IllegalArgumentException refusal) {
      assertThat(refusal).message().matches("(?s)(is|has|describes) .*\\.");
      return;
    }
    byte[] saved = image.encode();
    assertThat(CardImage.decode(saved).encode()).isEqualTo(saved);
  }
}
