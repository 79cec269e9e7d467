package org.veilcard.simulator.internal.multos;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.veilcard.simulator.internal.multos.TestCards.HEX;
import static org.veilcard.simulator.internal.multos.TestCards.SELECT;
import static org.veilcard.simulator.internal.multos.TestCards.command;

import java.io.IOException;
import java.math.BigInteger;
import java.security.MessageDigest;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.bouncycastle.asn1.x9.ECNamedCurveTable;
import org.bouncycastle.asn1.x9.X9ECParameters;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilcard.simulator.spi.Machine;
import org.veilcard.simulator.spi.PowerCutException;

class StandinTest {
  private static final String LOOK = command(0x20, 0, 0, "00");
  private static final String NEW = "AA".repeat(8);
  private static final X9ECParameters P256 = ECNamedCurveTable.getByName("P-256");

  private static List<String> probe;
  private Machine machine;

  @BeforeAll
  static void build() throws IOException {
    probe = TestCards.probe();
  }

  @BeforeEach
  void start() throws IOException {
    machine = TestCards.selected(probe);
  }

  @AfterEach
  void stop() throws IOException {
    machine.close();
  }

  @ParameterizedTest
  @CsvSource({
    "0, second was changed by an assignment",
    "1, keeps a working value",
    "2, in breakRule: 9 bytes at offset 0 run past the end of second",
    "3, the modulus is even",
    "4, the modulus starts with a zero",
    "5, the base is not below",
    "6, the exponent is not below",
    "7, the exponent is zero",
    "8, the second factor is not below",
    "9, a reduction of 257 bytes",
    "10, AES on 17 bytes",
    "11, overlap in part",
    "12, a transaction is still open",
    "13, a transaction of more than",
    "14, zero",
    "15, does not end"
  })
  void aBrokenRuleAbendsAndChangesNothing(int rule, String message) throws IOException {
    assertThatIOException()
        .isThrownBy(() -> send(command(0x0E, rule, 0, NEW)))
        .withMessageContaining(message);
    assertThat(saved("second")).isEqualTo("00".repeat(8));
    assertThat(send(LOOK)).isEqualTo("6986");
  }

  @Test
  void selectClearsTheSessionAndResetTheSelection() throws IOException {
    assertThat(send(LOOK)).startsWith("01");
    assertThat(send(LOOK)).startsWith("02");
    assertThat(send(SELECT)).isEqualTo("6F078405F0000000019000");
    assertThat(send(LOOK)).startsWith("01");
    machine.reset();
    assertThat(send(LOOK)).isEqualTo("6986");
    assertThat(send("00A4040005F000000002")).isEqualTo("6A82");
  }

  @Test
  void publicMemoryHoldsNewJunkForEachCommand() throws IOException {
    assertThat(send(LOOK).substring(4))
        .isNotEqualTo(send(LOOK).substring(4))
        .doesNotContain("00000");
  }

  @ParameterizedTest
  @CsvSource({"''", "8020", "80200000", "802000000200", "8020000000000100"})
  void aCommandOfAnotherShapeHasTheWrongLength(String command) throws IOException {
    assertThat(send(command)).isEqualTo("6700");
  }

  @ParameterizedTest
  @CsvSource({
    // transaction, cut after, torn, first, second
    "0, 1, true, AAAAAAAAAAAAAAAA, 0000000000000000",
    "0, 2, true, AAAAAAAAAAAAAAAA, AAAAAAAA00000000",
    "0, 2, false, AAAAAAAAAAAAAAAA, AAAAAAAAAAAAAAAA",
    "1, 1, true, 0101010101010101, 0000000000000000",
    "1, 2, true, 0101010101010101, 0000000000000000",
    "1, 3, true, AAAAAAAAAAAAAAAA, AAAAAAAAAAAAAAAA"
  })
  void aCutKeepsWhatWasCommitted(
      int transaction, int cut, boolean torn, String first, String second) throws IOException {
    machine.cutPowerAfter(cut, torn);
    assertThatThrownBy(() -> send(command(0x0C, transaction, 1, NEW)))
        .isInstanceOf(PowerCutException.class);
    assertThat(List.of(saved("first"), saved("second"))).containsExactly(first, second);
    assertThat(machine.persistentWrites()).isEqualTo(cut);
  }

  @Test
  void aDiscardedTransactionLeavesOnlyWear() throws IOException {
    send(command(0x0C, 1, 0, NEW));
    send(command(0x0C, 1, 0, NEW));
    assertThat(saved("first")).isEqualTo("01".repeat(8));
    assertThat(machine.wear()).containsOnlyKeys("first", "second");
    assertThat(machine.wear().get("second")).hasSize(8).containsOnly(2);
  }

  @Test
  void staticMemoryIsSavedByNameAndMayHaveGrown() throws IOException {
    assertThat(machine.save()).containsOnlyKeys("first", "second", "wide");
    send(command(0x0C, 0, 0, NEW));
    machine.load(Map.of("first", new byte[] {7, 7}));
    assertThat(saved("first")).isEqualTo("0707010101010101");
    assertThat(saved("second")).isEqualTo("00".repeat(8));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> machine.load(Map.of("third", new byte[8])))
        .withMessageContaining("third");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> machine.load(Map.of("first", new byte[9])))
        .withMessageContaining("9 bytes");
  }

  @Test
  void suppliedRandomnessComesBeforeTheSeeded() throws IOException {
    String draw = command(0x12, 0, 0, "00");
    machine.seedRandom(1);
    String seeded = send(draw);
    machine.seedRandom(1);
    machine.supplyRandom(HEX.parseHex("01020304"));
    machine.supplyRandom(HEX.parseHex("05060708"));
    assertThat(send(draw)).isEqualTo("01020304050607089000");
    assertThat(send(draw)).isEqualTo(seeded).isNotEqualTo(send(draw));
  }

  @Test
  void blockArithmeticWrapsLikeAnInteger() throws IOException {
    Random random = new Random(1);
    int[] values = {
      0, 1, -1, 0xFF, 0xFFFF00, Integer.MIN_VALUE, random.nextInt(), random.nextInt()
    };
    for (int a : values) {
      for (int b : values) {
        long product = Integer.toUnsignedLong(a) * Integer.toUnsignedLong(b);
        int flags = a == b ? 1 : Integer.compareUnsigned(a, b) < 0 ? 8 : 0;
        assertThat(send(command(0x08, 0, 0, "%08X%08X".formatted(a, b))))
            .isEqualTo(
                "%08X%08X%08X%08X%016X%02X9000", a + b, a - b, a << 11, a >>> 11, product, flags);
      }
    }
  }

  @Test
  void aHashInPartsIsTheHashOfTheWhole() throws Exception {
    byte[] message = new byte[210];
    new Random(2).nextBytes(message);
    assertThat(send(command(0x0A, 0, 0, HEX.formatHex(message))))
        .isEqualTo(HEX.formatHex(MessageDigest.getInstance("SHA-256").digest(message)) + "9000");
  }

  @Test
  void curvePrimitivesTakeScalarsBelowTheOrder() throws IOException {
    assertThat(send(multiplyGenerator(BigInteger.TWO)))
        .isEqualTo(HEX.formatHex(P256.getG().twice().getEncoded(false)) + "9000");
    assertThatIOException()
        .isThrownBy(() -> send(multiplyGenerator(P256.getN())))
        .withMessageContaining("not below the order");
  }

  @Test
  void aChipWithoutCurvesSaysSoAndAbendsIfAskedAnyway() throws IOException {
    assertThat(send(LOOK)).startsWith("0101");
    machine.close();
    machine = new MultosMachine(probe, false);
    send(SELECT);
    assertThat(send(LOOK)).startsWith("0100");
    assertThatIOException()
        .isThrownBy(() -> send(multiplyGenerator(BigInteger.TWO)))
        .withMessageContaining("no primitive D4");
  }

  @Test
  void closedCardsLeaveNoProcess() throws IOException {
    for (int i = 0; i < 50; i++) {
      TestCards.selected(probe).close();
    }
    machine.close();
    assertThat(ProcessHandle.current().children())
        .noneMatch(child -> child.info().command().orElse("").equals(probe.get(0)));
  }

  private static String multiplyGenerator(BigInteger scalar) {
    String domain =
        "0020%064X%064X%064X%s%064X01"
            .formatted(
                P256.getCurve().getField().getCharacteristic(),
                P256.getCurve().getA().toBigInteger(),
                P256.getCurve().getB().toBigInteger(),
                HEX.formatHex(P256.getG().getEncoded(false)).substring(2),
                P256.getN());
    return command(0x10, 0, 0, domain + "%066X".formatted(scalar));
  }

  private String send(String command) throws IOException {
    return TestCards.send(machine, command);
  }

  private String saved(String variable) throws IOException {
    return HEX.formatHex(machine.save().get(variable));
  }
}
