package org.veilcard.simulator.internal.javacard;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.veilcard.simulator.samples.MemoryApplet.*;

import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import javacard.framework.JCSystem;
import javacard.framework.TransactionException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilcard.simulator.CardSpec;
import org.veilcard.simulator.Platform;
import org.veilcard.simulator.Quirk;
import org.veilcard.simulator.samples.MemoryApplet;
import org.veilcard.simulator.spi.PowerCutException;

class MemoryTest {
  private static final String UNTOUCHED = "0000000000039000";

  private SampleCard card;

  @BeforeEach
  void insert() throws IOException {
    card = new SampleCard(MemoryApplet.class);
  }

  @ParameterizedTest
  @CsvSource({"1, 000000", "2, 000000", "3, 000000", "4, 070707"})
  void aTransactionSurvivesOnlyACutAfterItsCommit(int writes, String values) throws IOException {
    cut(writes, true, COMMIT, 7);
    assertThat(card.send(READ, 0)).startsWith(values);
  }

  @Test
  void abortingOrThrowingRollsBack() throws IOException {
    assertThat(card.send(ABORT, 7)).isEqualTo("9000");
    assertThat(card.send(READ, 0)).isEqualTo(UNTOUCHED);
    assertThat(card.send(THROW_IN_TRANSACTION, 7)).isEqualTo("6A80");
    assertThat(card.send(READ, 0)).isEqualTo(UNTOUCHED);
  }

  @ParameterizedTest
  @CsvSource({"false, 0707070707070707", "true, 0707070700000000"})
  void onlyATornCutLeavesHalfAWrite(boolean torn, String bytes) throws IOException {
    cut(1, torn, FILL_NON_ATOMIC, 7);
    assertThat(card.machine.save().get("bytes")).asHexString().isEqualTo(bytes);
  }

  @Test
  void anAppletCannotCatchACut() throws IOException {
    cut(1, false, WRITE_AND_SWALLOW, 7);
    assertThat(card.machine.save().get("bytes")).startsWith(7, 0);
  }

  @Test
  void aCardWithoutPowerStaysSilentUntilReset() throws IOException {
    card.card.pull();
    assertThatThrownBy(() -> card.send(READ, 0)).isInstanceOf(PowerCutException.class);
    card.card.reset();
    assertThat(card.send(READ, 0)).as("nothing is selected").isEqualTo("6986");
  }

  @Test
  void neitherAbortNorCutGivesBackAPinTry() throws IOException {
    card.send(CHECK_PIN_AND_ABORT, 9);
    assertThat(card.send(READ, 0)).endsWith("029000");
    card.card.cutPowerAfter(1, true);
    assertThatThrownBy(() -> card.send("80060102")).isInstanceOf(PowerCutException.class);
    card.presentAgain();
    assertThat(card.send(READ, 0)).as("the right PIN, cut short").endsWith("019000");
    card.send("80060102");
    assertThat(card.send(READ, 0)).endsWith("039000");
  }

  @Test
  void theCommitBufferIsFinite() throws IOException {
    assertThat(card.send(OVERFILL_TRANSACTION, 16)).isEqualTo("9000");
    assertThat(card.send(OVERFILL_TRANSACTION, 17)).isEqualTo("6F00");
    assertThat(card.machine.lastFault()).containsInstanceOf(TransactionException.class);
  }

  @Test
  void aJ3r180TakesEightWritesInATransaction() {
    Hardware chip = new Hardware(CardSpec.of(Platform.JAVA_CARD));
    byte[] cells = chip.heap.allocate(new byte[9], JCSystem.NOT_A_TRANSIENT_OBJECT);
    Flash flash = chip.flash;
    flash.begin();
    IntStream.range(0, 8).forEach(cell -> flash.writeSingle(cells, cell, new byte[] {1}));
    assertThatThrownBy(() -> flash.writeSingle(cells, 8, new byte[] {1}))
        .hasMessageContaining("more than 8 writes");
  }

  @Test
  void eachKindOfRamIsClearedByItsEvent() throws IOException {
    card.send(SET_RAM, 7);
    assertThat(card.send(READ, 0)).isEqualTo("0000000707039000");
    card.select();
    assertThat(card.send(READ, 0)).isEqualTo("0000000700039000");
    card.presentAgain();
    assertThat(card.send(READ, 0)).isEqualTo(UNTOUCHED);
    assertThat(card.machine.persistentWrites()).isZero();
  }

  @Test
  void ramIsLimited() throws IOException {
    int claimed = 1 + 1000 + 2;
    assertThat(card.send(FREE_RAM, 0)).isEqualTo("%04X9000", 3210 - claimed);
    assertThat(new SampleCard(MemoryApplet.class, Quirk.RAM_2002).send(FREE_RAM, 0))
        .isEqualTo("%04X9000", 2002 - claimed);
    assertThatThrownBy(() -> new SampleCard(MemoryApplet.class, Quirk.RAM_755))
        .hasMessageContaining("too little RAM");
  }

  @ParameterizedTest
  @CsvSource({"9, allocates outside", "10, out of bounds", "13, static array"})
  void aFaultKeepsItsCauseAndPlace(int ins, String cause) throws IOException {
    assertThat(card.send(ins, 7)).isEqualTo("6F00");
    assertThat(card.machine.lastFault().orElseThrow())
        .hasMessageContaining(cause)
        .hasStackTraceContaining("MemoryApplet.process(MemoryApplet.java:");
  }

  @Test
  void wearIsCountedByCell() throws IOException {
    card.send(COMMIT, 1);
    card.send(FILL_NON_ATOMIC, 2);
    assertThat(card.machine.wear())
        .containsOnly(
            entry("bytes", new int[] {2, 1, 1, 1, 1, 1, 1, 1}),
            entry("shorts", new int[] {0, 1}),
            entry("MemoryApplet.field", new int[] {1}));
  }

  @Test
  void stateMovesToAnotherCardByFieldName() throws IOException {
    card.send(COMMIT, 7);
    card.send(CHECK_PIN_AND_ABORT, 9);
    Map<String, byte[]> saved = new TreeMap<>(card.machine.save());
    assertThat(saved).containsOnlyKeys("bytes", "shorts", "pages[0]", "pages[1]", "pin");
    saved.remove("bytes");

    SampleCard other = new SampleCard(MemoryApplet.class);
    other.send(COMMIT, 5);
    other.machine.load(saved);
    other.select();
    assertThat(other.send(READ, 0)).as("what is missing is fresh").isEqualTo("0007000000029000");
  }

  @Test
  void anUnknownOrResizedSectionIsRefusedAndChangesNothing() throws IOException {
    card.send(COMMIT, 7);
    assertThatThrownBy(() -> card.machine.load(Map.of("gone", new byte[1])))
        .hasMessage("the applet has no 'gone'");
    assertThatThrownBy(() -> card.machine.load(Map.of("bytes", new byte[9])))
        .hasMessage("'bytes' has 9 bytes, and the applet's has 8");
    assertThat(card.send(READ, 0)).startsWith("070707");
  }

  @Test
  void cardsOnManyThreadsAreIndependent() {
    IntStream.range(0, 120).parallel().forEach(MemoryTest::keepsItsOwnValue);
  }

  private static void keepsItsOwnValue(int value) {
    try {
      SampleCard own = new SampleCard(MemoryApplet.class);
      own.send(COMMIT, value);
      new SampleCard(MemoryApplet.class).send(COMMIT, 127);
      assertThat(own.send(READ, 0)).startsWith("%02X".formatted(value).repeat(3));
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  private void cut(int writes, boolean torn, int ins, int value) throws IOException {
    card.card.cutPowerAfter(writes, torn);
    assertThatThrownBy(() -> card.send(ins, value)).isInstanceOf(PowerCutException.class);
    card.presentAgain();
  }
}
