package org.veilcard.conformance.fuzz;

import static org.veilcard.credentials.Scheme.IDEMIX_1024;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.simulator.Platform;

/** Coverage-guided runs of the fuzzers, one method at a time; see scripts/fuzz.sh. */
@EnabledIfEnvironmentVariable(
    named = "JAZZER_FUZZ",
    matches = "1",
    disabledReason = "a long run, for scripts/fuzz.sh")
class JazzerFuzzTest {
  private static List<CardFuzzer> cards;
  private static ReplyFuzzer replies;
  private static FileFuzzer files;

  @BeforeAll
  static void makeCards(@TempDir Path folder) throws IOException {
    Rig rig = Rig.simulated(Platform.JAVA_CARD, IDEMIX_1024);
    cards =
        List.of(new CardFuzzer(rig.open(), rig.open()), new CardFuzzer(rig.operator(), rig.open()));
    replies = new ReplyFuzzer(rig.open(), rig.operator());
    files = new FileFuzzer(folder);
  }

  @FuzzTest
  void commands(byte[] input) throws IOException {
    Dice dice =
        new Dice(input == null ? new byte[0] : Arrays.copyOf(input, Math.min(input.length, 200)));
    dice.among(cards).run(dice);
  }

  @FuzzTest
  void replies(byte[] input) {
    replies.run(new Dice(input == null ? new byte[0] : input));
  }

  @FuzzTest
  void files(byte[] input) throws IOException {
    files.run(new Dice(input == null ? new byte[0] : input));
  }
}
