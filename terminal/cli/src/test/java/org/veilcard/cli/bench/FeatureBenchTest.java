package org.veilcard.cli.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilcard.cli.Shell;

class FeatureBenchTest {
  @TempDir Path folder;

  @Test
  void givesEachFeatureOverItsPlainOperationAndLeavesTheCardEmpty() throws IOException {
    Shell shell = new Shell(folder);
    shell.ok("card new ~card --platform multos");

    JsonNode rows =
        shell
            .ok("bench --features --scheme idemix-1024 --card ~card --yes --json --html ~page")
            .json();

    for (JsonNode row : rows) {
      if (!row.get("supported").asBoolean()) {
        assertThat(row.get("total_ms").isNull()).isTrue();
      } else if (!row.get("feature").isNull()) {
        double plainMs = plain(rows, row).get("total_ms").asDouble();
        double addedMs = row.get("total_ms").asDouble() - plainMs;
        assertThat(row.get("added_ms").asDouble()).isPositive().isCloseTo(addedMs, within(0.01));
        assertThat(row.get("ratio").asDouble()).isCloseTo(addedMs / plainMs, within(0.001));
        assertThat(row.get("added_bytes").asInt())
            .isEqualTo(row.get("bytes").asInt() - plain(rows, row).get("bytes").asInt());
      }
    }
    assertThat(Files.readString(folder.resolve("page")))
        .contains("This card lacks: inequality", ">pseudonym</text>", "a carry-over</text>");
    assertThat(shell.ok("card list --card ~card").out()).contains("No credentials");
    shell.run("bench --features --chip sle78 --prepared").failed(2, "Leave out");
  }

  private static JsonNode plain(JsonNode rows, JsonNode row) {
    return rows.valueStream()
        .filter(each -> each.get("feature").isNull())
        .filter(each -> each.get("operation").equals(row.get("operation")))
        .findFirst()
        .orElseThrow();
  }
}
