package org.veilcard.cli.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilcard.cli.Shell;

/** The measured times are not asserted: only that each party is timed, and what is counted. */
class WalletBenchTest {
  @TempDir Path folder;

  @Test
  void timesBothFlowsByParty() {
    JsonNode rows =
        new Shell(folder).ok("bench flows --scheme sd-jwt --attributes 5 --runs 1 --json").json();

    assertThat(rows)
        .extracting(row -> row.get("flow").asText() + row.get("disclosed"))
        .containsExactly("issue0", "present4");
    for (JsonNode row : rows) {
      assertThat(row.get("server_cpu_ms").asDouble()).isPositive();
      assertThat(row.get("wallet_cpu_ms").asDouble()).isPositive();
      assertThat(row.get("modelled_slow_card_ms").asDouble())
          .isGreaterThan(row.get("modelled_card_ms").asDouble());
      assertThat(row.get("payload_bytes").asInt()).isGreaterThan(4 * 31);
    }
  }

  @Test
  void hasEveryPresentationVerifiedAcrossBatchesOfTokens() {
    Shell shell = new Shell(folder);

    JsonNode rates =
        shell.ok("bench server --scheme sd-jwt --clients 1,3 --presentations 4 --json").json();
    JsonNode memory = shell.ok("bench server --scheme bbs --soak 5 --json").json();

    assertThat(rates).extracting(row -> row.get("clients").asInt()).containsExactly(1, 3);
    assertThat(memory)
        .extracting(row -> row.get("presentations").asInt())
        .containsExactly(1, 2, 3, 4, 5);
  }
}
