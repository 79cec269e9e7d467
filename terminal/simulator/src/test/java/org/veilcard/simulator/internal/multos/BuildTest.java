package org.veilcard.simulator.internal.multos;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilcard.simulator.spi.Machine;

class BuildTest {
  private static final String PROGRAM =
      """
      #include <multos.h>
      #pragma attribute("aid", "F0 00 00 00 01")
      #pragma melpublic
      BYTE apdu[255];
      #pragma melstatic
      void main(void) { BYTE *moving = apdu + multosP1; %s; }
      """;

  @TempDir Path folder;

  @Test
  void aMissingCompilerIsNamed() {
    assertThatIOException()
        .isThrownBy(() -> Compiler.firstOf(List.of(folder.resolve("no-cc").toString())))
        .withMessageContainingAll("needs a C compiler", "no-cc", "Install gcc");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "multosBlockClear(multosP1, apdu) | constant",
        "multosBlockClear(256, apdu) | negative width",
        "multosBlockMultiply(128, apdu, apdu, apdu) | negative width",
        "multosBlockAdd(1, apdu, apdu, moving) | constant",
        "{ static BYTE hidden; } | static variable inside a function"
      })
  void whatSmartDeckOrTheStandinCannotTakeDoesNotBuild(String statement, String complaint)
      throws IOException {
    Sources sources = TestCards.withCard(PROGRAM.formatted(statement));
    BuildCache cache = new BuildCache(folder, Programs.cache().compiler());
    assertThatIOException()
        .isThrownBy(() -> cache.program(sources, List.of()))
        .withMessageContaining(complaint);
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void racingBuildsLeaveOneProgramThatWorks() throws Exception {
    Sources sources = TestCards.withCard(PROGRAM.formatted("multosExitSW(0x6A81)"));
    BuildCache cache = new BuildCache(folder, Programs.cache().compiler());
    Callable<Path> build = () -> cache.program(sources, List.of());
    ExecutorService threads = Executors.newFixedThreadPool(2);
    try {
      for (Future<Path> program : threads.invokeAll(List.of(build, build))) {
        try (Machine machine = TestCards.selected(List.of(program.get().toString()))) {
          assertThat(TestCards.send(machine, "80000000")).isEqualTo("6A81");
        }
      }
    } finally {
      threads.shutdown();
    }
    assertThat(folder.toFile().list()).hasSize(1);
  }
}
