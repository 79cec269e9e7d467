package org.veilcard.conformance.fuzz;

import java.util.Arrays;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import com.code_intelligence.jazzer.junit.FuzzTest;
import static org.veilcard.credentials.Scheme.IDEMIX_1024;
import java.io.IOException;
import java.util.List;
import org.veilcard.simulator.Platform;
import org.veilcard.conformance.fixture.Rig;

import org.junit.jupiter.api.BeforeAll;
/** Coverage-guided runs of the fuzzers, one method at a time; see scripts/fuzz.sh. */
@EnabledIfEnvironmentVariable(named = "JAZZER_FUZZ", matches = "1", disabledReason = "a long run, for scripts/fuzz.sh")
class JazzerFuzzTest {
  private static List<CardFuzzer> cards;
  private static ReplyFuzzer replies;

  @BeforeAll
  static void makeCards() throws IOException {
    Rig rig = Rig.simulated(Platform.JAVA_CARD, IDEMIX_1024);
    cards = List.of(new CardFuzzer(rig.open(), rig.open()), new CardFuzzer(rig.operator(), rig.open()));
    replies = new ReplyFuzzer(rig.open(), rig.operator());
  }

  @FuzzTest
  void commands(byte[] input) throws IOException {
    Dice dice = new Dice(input == null ? new byte[0] : Arrays.copyOf(input, Math.min(input.length, 200)));
    dice.among(cards).run(dice);
  }

  @FuzzTest
  void replies(byte[] input) {
    replies.run(new Dice(input == null ? new byte[0] : input));
  }
}
