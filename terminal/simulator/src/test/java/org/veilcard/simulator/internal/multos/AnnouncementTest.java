package org.veilcard.simulator.internal.multos;

import static org.assertj.core.api.Assertions.assertThat;
import static org.veilcard.simulator.internal.multos.TestCards.command;
import static org.veilcard.simulator.internal.multos.TestCards.send;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.veilcard.simulator.spi.Machine;

/** The card announces compound proofs only if it is built with them and the chip can hash them. */
class AnnouncementTest {
  private static final String SELECT = "00A404000AF05645494C4341524401";
  private static final String PERSONALISE = command(0x10, 0, 0, "31323334FFFFFFFF".repeat(2));
  private static final String DESCRIBE = command(0xCA, 0, 0, "00");
  private static final String BEGIN_PROOF = command(0x60, 0, 0, "01" + "00".repeat(48));

  @Test
  void theDefaultBuildHasThem() throws IOException {
    expect(Sources.bundled(), List.of(), "0F", "03", "9000");
  }

  @Test
  void theyCanBeLeftOut() throws IOException {
    expect(Sources.bundled(), List.of("-DVEILCARD_NO_COMPOUND"), "0F", "00", "6A81");
  }

  @Test
  void aPartialHashWithAWrongStateRulesThemOut() throws IOException {
    Sources sources = Sources.bundled();
    String file = "host/standin/symmetric.c";
    String chip = Objects.requireNonNull(sources.files().get(file));
    sources.files().put(file, chip.replace("(state, result + HASH_BYTES,", "(state, result,"));
    expect(sources, List.of(), "07", "00", "6A81");
  }

  private static void expect(
      Sources sources, List<String> options, String schemes, String proofs, String status)
      throws IOException {
    String program = Programs.cache().program(sources, options).toString();
    try (Machine card = new MultosMachine(List.of(program), true)) {
      send(card, SELECT);
      assertThat(send(card, PERSONALISE)).isEqualTo("9000");
      assertThat(send(card, DESCRIBE)).isEqualTo("010201" + schemes + "6E00" + proofs + "9000");
      assertThat(send(card, BEGIN_PROOF)).isEqualTo(status);
    }
  }
}
