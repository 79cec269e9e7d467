package org.veilcard.ticketing.gate;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilcard.ticketing.TestPilot;

class GateProgramTest {
  @TempDir Path folder;
  private final StringWriter output = new StringWriter();

  private int run(String... args) {
    PrintWriter writer = new PrintWriter(output, true);
    return GateProgram.commandLine().setOut(writer).setErr(writer).execute(args);
  }

  @Test
  void syncsAndGivesEachFailureItsStatus() throws Exception {
    try (TestPilot world = new TestPilot(folder)) {
      String gate = world.gateFolder("a", "central").path().toString();
      assertThat(run(gate, "--sync", "--json")).isZero();
      world.office.gates().revoke("a");
      assertThat(run(gate, "--sync")).isEqualTo(3);
      assertThat(run(folder.toString(), "--sync")).isEqualTo(2);
      assertThat(output.toString()).contains("{\"sent\":0}", "revoked", "not a gate's folder");
    }
  }
}
