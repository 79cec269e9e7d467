package org.veilcard.simulator.internal.multos;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.veilcard.simulator.internal.multos.TestCards.command;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.veilcard.simulator.spi.Machine;

class PrimitiveCountingTest {
  @Test
  void eachPrimitiveIsCountedInThePriceListsTerms() throws IOException {
    Map<String, Long> counts = count("eachPrimitive", command(0x06, 0, 0, "FF".repeat(129)));
    counts.remove("basic_block");
    assertThat(counts)
        .containsOnly(
            entry("primitive_call", 13L),
            entry("block_op_byte", 5 + 4 * 10 + 2 * 129L),
            entry("static_write", 1L),
            entry("static_byte", 5L),
            entry("int_multiply_call", 2L),
            entry("int_multiply_byte2", 400L),
            entry("int_divide_byte2", 4L),
            entry("random", 1L),
            entry("sha256_call", 1L),
            entry("sha256_byte", 100L),
            entry("aes_call", 1L),
            entry("aes_byte", 48L),
            entry("rsa_verify_1024_call", 1L),
            entry("rsa_verify_1024_bit", 4L),
            entry("rsa_verify_1024_set_bit", 3L),
            entry("secure_modexp_2048_call", 1L),
            entry("secure_modexp_2048_bit", 16L),
            entry("modmul_1024", 1L),
            entry("mod_reduce_1024", 3L));
  }

  @Test
  void aCommitIsAWriteOfItsOwn() throws IOException {
    assertThat(count("writeBoth", command(0x0C, 1, 1, "AA".repeat(8))))
        .contains(entry("static_write", 3L), entry("static_byte", 16L));
  }

  @Test
  void eachRoundOfALoopCostsTheSame() throws IOException {
    long round = loopBlocks(1) - loopBlocks(0);
    assertThat(round).isPositive();
    assertThat(loopBlocks(40)).isEqualTo(loopBlocks(0) + 40 * round);
  }

  @Test
  void aLoopIsItsTestsItsBodiesAndItsExit() throws IOException {
    assumeTrue(Programs.builtByReferenceCompiler(), "block counts are known for gcc 12");
    assertThat(loopBlocks(40)).isEqualTo(41 + 40 + 1);
  }

  @Test
  void unrollingSavesTheTestsAndNotTheBodies() throws IOException {
    assumeTrue(Programs.builtByReferenceCompiler(), "block counts are known for gcc 12");
    assertThat(count("unrolled", command(0x04, 0, 0, "00".repeat(40))).get("basic_block"))
        .isBetween(36L, 44L);
  }

  private static long loopBlocks(int rounds) throws IOException {
    return count("loop", command(0x02, rounds, 0, "00")).get("basic_block");
  }

  private static Map<String, Long> count(String function, String command) throws IOException {
    Map<String, Long> counts = new HashMap<>();
    try (Machine machine = TestCards.selected(TestCards.probe())) {
      machine.process(
          TestCards.HEX.parseHex(command),
          (name, term, count) -> {
            if (name.equals(function)) {
              counts.merge(term, count, Long::sum);
            }
          });
    }
    return counts;
  }
}
