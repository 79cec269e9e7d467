package org.veilcard.conformance.fuzz;

import org.veilcard.conformance.fixture.CardTest;
import java.io.IOException;
import org.veilcard.conformance.fixture.Rig;
import org.junit.jupiter.api.Tag;
import static org.assertj.core.api.Assertions.assertThat;

/** A short, repeatable run of the fuzzers that scripts/fuzz.sh drives with Jazzer. */
class SeededFuzzTest {
  @CardTest
  void anOpenCardGivesAnyBytesAProperStatus(Rig rig) throws IOException {
    fuzz(new CardFuzzer(rig.open(), rig.open()), 25);
  }

  @CardTest
  void soDoesAnOperatorsCard(Rig rig) throws IOException {
    fuzz(new CardFuzzer(rig.operator(), rig.open()), 25);
  }

  @Tag("exhaustive")
  @CardTest
  void andAtLength(Rig rig) throws IOException {
    fuzz(new CardFuzzer(rig.open(), rig.open()), 300);
    fuzz(new CardFuzzer(rig.operator(), rig.open()), 300);
  }

  @CardTest
  void theTerminalGivesAnyReplyAClearVerdict(Rig rig) throws IOException {
    ReplyFuzzer fuzzer = new ReplyFuzzer(rig.open(), rig.operator());
    long objections = Dice.seeded(500, 16).filter(input -> fuzzer.run(new Dice(input))).count();
    assertThat(objections).isBetween(250L, 499L);
  }

  private static void fuzz(CardFuzzer fuzzer, int inputs) throws IOException {
    for (byte[] input : Dice.seeded(inputs, 100).toList()) {
      fuzzer.run(new Dice(input));
    }
  }
}
