package org.veilcard.conformance.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.Rig;

/** A short, repeatable run of the fuzzers that scripts/fuzz.sh drives with Jazzer. */
class SeededFuzzTest {
  @CardTest
  void anOpenCardGivesAnyBytesAProperStatus(Rig rig) throws IOException {
    fuzz(new CardFuzzer(rig.open(), rig.open()), 15);
  }

  @CardTest
  void soDoesAnOperatorsCard(Rig rig) throws IOException {
    fuzz(new CardFuzzer(rig.operator(), rig.open()), 15);
  }

  @Tag("exhaustive")
  @CardTest
  void andAtLength(Rig rig) throws IOException {
    fuzz(new CardFuzzer(rig.open(), rig.open()), 150);
    fuzz(new CardFuzzer(rig.operator(), rig.open()), 150);
  }

  @CardTest
  void theTerminalGivesAnyReplyAClearVerdict(Rig rig) throws IOException {
    ReplyFuzzer fuzzer = new ReplyFuzzer(rig.open(), rig.operator());
    long objections = Dice.seeded(300, 16).filter(input -> fuzzer.run(new Dice(input))).count();
    assertThat(objections).isBetween(150L, 299L);
  }

  @Test
  void andAnyFile(@TempDir Path folder) throws IOException {
    FileFuzzer fuzzer = new FileFuzzer(folder);
    int objections = 0;
    for (byte[] input : Dice.seeded(100, 16).toList()) {
      objections += fuzzer.run(new Dice(input)) ? 1 : 0;
    }
    assertThat(objections).isGreaterThan(50);
  }

  private static void fuzz(CardFuzzer fuzzer, int inputs) throws IOException {
    for (byte[] input : Dice.seeded(inputs, 100).toList()) {
      fuzzer.run(new Dice(input));
    }
  }
}
