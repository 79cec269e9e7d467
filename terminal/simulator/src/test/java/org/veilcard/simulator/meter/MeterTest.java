package org.veilcard.simulator.meter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.util.Map;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;

class MeterTest {
  private static final Offset<Double> ROUNDING = within(1e-9);
  private static final byte[] SELECT = {0, (byte) 0xA4, 4, 0, 1, 1};

  @Test
  void splitsComputationFromTransferAndNamesTheGuesses() {
    Meter meter = new Meter(Chip.load("sle78"), ReaderLink.CONTACT);
    meter.add("prove", "modmul_1024", 2);
    meter.add("hash", "sha256_call", 1);

    Cost cost = meter.endExchange(new byte[8], new byte[92]);

    assertThat(cost.computationMs()).isCloseTo(2 * 4 + 7.3, ROUNDING);
    assertThat(cost.transferMs()).isCloseTo(6.8 + 100 * 0.034, ROUNDING);
    assertThat(cost.guessedMs()).isCloseTo(7.3, ROUNDING);
    assertThat(cost.profile()).containsEntry("prove", 8.0).containsKeys("hash", Meter.LINK);
    assertThat(cost.plus(cost).counts()).containsEntry("byte", 200L);
    assertThat(meter.endExchange(new byte[4], new byte[2]).computationMs()).isZero();
  }

  @Test
  void theFieldSlowsTheChipButNotTheWire() {
    Meter meter = new Meter(Chip.load("j3r180"), ReaderLink.of("424"));
    meter.add("add", "bytecode_other", 1000);

    Cost cost = meter.endExchange(new byte[254], new byte[507]);

    assertThat(cost.counts())
        .containsAllEntriesOf(Map.of("frame_14443_424", 4L, "frame_14443_chained", 3L));
    assertThat(cost.computationMs()).isCloseTo(4.5 * 1.08, ROUNDING);
    assertThat(cost.transferMs()).isCloseTo(5.5 * 1.08 + 761 * 0.0236 + 4 * 0.142 + 3, ROUNDING);
  }

  @Test
  void selectHasOnePriceWhereTheListGivesOne() {
    assertThat(
            new Meter(Chip.load("sle78"), ReaderLink.CONTACT)
                .endExchange(SELECT, new byte[2])
                .counts())
        .isEqualTo(Map.of("select", 1L));
    assertThat(
            new Meter(Chip.load("j3r180"), ReaderLink.CONTACT)
                .endExchange(SELECT, new byte[2])
                .counts())
        .isEqualTo(Map.of("apdu", 1L, "byte_contact", 8L));
  }

  @Test
  void nothingIsFree() {
    Meter meter = new Meter(Chip.load("sle78"), ReaderLink.CONTACT);
    meter.add("sign", "pairing", 1);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> meter.endExchange(new byte[4], new byte[2]))
        .withMessageContaining("sle78 has no price for 'pairing'");
  }
}
