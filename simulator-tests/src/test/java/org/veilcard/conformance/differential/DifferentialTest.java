package org.veilcard.conformance.differential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.veilcard.simulator.CardSpec;
import org.veilcard.simulator.Platform;
import org.veilcard.simulator.SimulatedCard;

/** Both cards get the same random commands, valid and invalid, and must answer alike. */
class DifferentialTest {
  private static final int QUICK_SEEDS = 8;
  private static final int STEPS = 60;

  /** Records differ in size, so the cards fill up at different times. No script fills this one. */
  private static final CardSpec ROOMY_MULTOS = CardSpec.of(Platform.MULTOS).withPoolPages(120);

  @Test
  void bothCardsAnswerAlike() throws IOException {
    List<String> seen = new ArrayList<>();
    for (int seed = 0; seed < QUICK_SEEDS; seed++) {
      seen.addAll(compare(CardSpec.of(Platform.MULTOS), seed));
    }
    // The scripts must reach both the successes and the refusals.
    assertThat(String.join("\n", seen))
        .contains("issue done", "issue failed", "show done", "gate 8054", "desk 8046", "holder 80")
        .contains("outcome 0", "-> 63C", "-> 6700", "-> 6883", "-> 6982", "-> 6985", "-> 6988")
        .contains("-> 6A80", "-> 6A86", "-> 6A88", "-> 6D00", "-> 6E00")
        .contains("carry done", "carry failed", "-> 6A8A")
        .doesNotContain("-> 6F00", "-> 6581");
    for (String move : List.of("600001", "600002", "600004", "600005", "640001", "640003")) {
      assertThat(seen).as(move).anyMatch(line -> line.matches(".* 80" + move + " .*-> 9000.*"));
    }
  }

  @Tag("exhaustive")
  @ParameterizedTest
  @MethodSource
  void theyDoOnManyMoreScripts(int seed) throws IOException {
    compare(ROOMY_MULTOS, seed);
  }

  static IntStream theyDoOnManyMoreScripts() {
    return IntStream.range(QUICK_SEEDS, Integer.getInteger("veilcard.differential.seeds", 40));
  }

  private static List<String> compare(CardSpec multosCard, int seed) throws IOException {
    List<String> javaCard = play(CardSpec.of(Platform.JAVA_CARD), seed);
    List<String> multos = play(multosCard, seed);
    for (int i = 0; i < Math.min(javaCard.size(), multos.size()); i++) {
      if (!javaCard.get(i).equals(multos.get(i))) {
        if (!multosCard.equals(ROOMY_MULTOS) && multos.get(i).contains("-> 6A84")) {
          return multos.subList(0, i); // The smaller pool is full, and the cards part ways.
        }
        fail(
            "Seed %d, after%n  %s%nJava Card: %s%nMULTOS:    %s",
            seed, tail(javaCard.subList(0, i)), javaCard.get(i), multos.get(i));
      }
    }
    assertThat(multos).hasSameSizeAs(javaCard);
    return multos;
  }

  private static List<String> play(CardSpec spec, int seed) throws IOException {
    try (SimulatedCard card = SimulatedCard.blank(spec)) {
      card.machine().seedRandom(seed);
      Terminal terminal = new Terminal(card);
      Script script = new Script(terminal, seed);
      try {
        script.botherBlankCard();
        script.setUp();
        script.run(STEPS);
      } catch (IOException | RuntimeException e) {
        fail(
            "Seed %d on %s: %s, after%n  %s"
                .formatted(seed, spec.platform(), e, tail(terminal.notes())),
            e);
      }
      return terminal.notes();
    }
  }

  private static String tail(List<String> notes) {
    return String.join("\n  ", notes.subList(Math.max(0, notes.size() - 8), notes.size()));
  }
}
