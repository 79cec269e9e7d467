package org.veilcard.simulator.internal.javacard;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.veilcard.simulator.samples.MemoryApplet.*;

import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilcard.card.Timing;
import org.veilcard.simulator.samples.MemoryApplet;

/** The expected counts were made by hand from the sample's {@code javap -c} listing. */
class BytecodeCountingTest {
  private SampleCard card;

  @BeforeEach
  void insert() throws IOException {
    card = new SampleCard(MemoryApplet.class);
  }

  /**
   * Outside the loop, two initialisations, the last test and the return are 4 + 3 + 2 others. Each
   * round has a test (3), a body (4, beside getfield and baload), one sinc and a goto; it loses
   * aload_0, i2s and four fifths of the increment.
   */
  @ParameterizedTest
  @ValueSource(ints = {1, 100})
  void aLoopCountsByTheRulesOfThePriceList(long rounds) throws IOException {
    card.send(SUM, (int) rounds);
    assertThat(workOf("sum"))
        .containsOnly(
            entry("bytecode_other", 9 + 9 * rounds),
            entry("bytecode_access", 2 * rounds),
            entry("bytecode_removed", 6 * rounds));
  }

  @Test
  void ownCallsAndApiCallsAreToldApart() throws IOException {
    card.send(SUM, 1);
    assertThat(workOf("process")).contains(entry("bytecode_call", 1L), entry("native_call", 2L));
  }

  @Test
  void writesInATransactionPayTwiceUnlessUnchanged() throws IOException {
    card.send(COMMIT, 7);
    assertThat(workOf("beginAndWrite"))
        .contains(
            entry("transaction_begin", 1L),
            entry("write_single", 3L),
            entry("transaction_write", 3L))
        .doesNotContainKey("native_call");
    assertThat(workOf("process")).contains(entry("transaction_commit", 1L));
    card.send(COMMIT, 7);
    assertThat(workOf("beginAndWrite"))
        .contains(entry("write_single_unchanged", 3L))
        .doesNotContainKeys("write_single", "transaction_write");
  }

  @Test
  void blockWritesCountStartedBlocksBySource() throws IOException {
    card.send(COPY_PAGE, 0);
    assertThat(workOf("copyPage"))
        .contains(entry("write_block_from_persistent", 2L), entry("native_call", 1L));
    card.send(FILL_NON_ATOMIC, 1);
    assertThat(workOf("process")).contains(entry("write_block", 1L));
  }

  @Test
  void aPinCheckIncludesItsWrites() throws IOException {
    card.send("80060102");
    assertThat(workOf("process"))
        .contains(entry("pin_check", 1L))
        .doesNotContainKey("write_single");
    assertThat(card.machine.persistentWrites()).isEqualTo(2);
  }

  @Test
  void everyExchangeHasAModelledTime() throws IOException {
    card.card.priceAs("j3r180", "contact");
    Timing one = card.card.transmit(new byte[] {0, SUM, 1, 0}).timing();
    Timing eleven = card.card.transmit(new byte[] {0, SUM, 11, 0}).timing();
    assertThat(eleven.basis()).isEqualTo(Timing.Basis.MODELLED);
    assertThat(eleven.transferMs()).isCloseTo(5.5 + 6 * 0.0304, within(1e-9));
    assertThat(eleven.computationMs() - one.computationMs())
        .isCloseTo(10 * (9 * 0.0045 + 2 * 0.0143), within(1e-9));
  }

  @Test
  void aChipOfTheOtherPlatformIsRefused() {
    assertThatThrownBy(() -> card.card.priceAs("sle78", "contact"))
        .hasMessageContaining("Try j3r180");
  }

  private Map<String, Long> workOf(String method) {
    Map<String, Long> counts = new TreeMap<>();
    card.work.addTo(
        (function, term, count) -> {
          if (function.equals("MemoryApplet." + method)) {
            counts.put(term, count);
          }
        });
    return counts;
  }
}
