package org.veilcard.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompareCommandTest {
  @TempDir Path folder;

  @Test
  void measuresEachOperationAndWritesBothReports() throws IOException {
    JsonNode rows =
        new Shell(folder)
            .ok(
                "compare --mechanisms U-Prove --claims 3,1 --shares 0,50% --runs 2 --json --csv ~a.csv --html ~a.html")
            .json();

    assertThat(rows.valueStream().filter(row -> row.get("claims").asInt() == 3))
        .extracting(row -> row.get("operation").asText() + " " + row.get("disclosed"))
        .containsExactly(
            "keygen 0", "issue 0", "check 0", "present 0", "verify 0", "present 2", "verify 2");
    assertThat(rows)
        .allSatisfy(
            row -> {
              assertThat(row.get("mechanism").asText()).isEqualTo("u-prove");
              assertThat(row.get("bytes").asInt()).isGreaterThan(64);
              assertThat(row.get("runs").asInt()).isGreaterThanOrEqualTo(2);
              assertThat(row.get("ms").asDouble())
                  .isBetween(row.get("min_ms").asDouble(), row.get("max_ms").asDouble());
            });
    assertThat(Files.readAllLines(folder.resolve("a.csv")))
        .hasSize(1 + rows.size())
        .first()
        .asString()
        .startsWith("mechanism,operation,claims,disclosed,ms,bytes,");
    assertThat(Files.readString(folder.resolve("a.html")))
        .contains("<svg", "Modelled, not measured", "j3r180", "sle78", "Two presentations of one")
        .doesNotContain("NaN", "<script");
  }

  @Test
  void aReportReplacesOnlyAnEarlierReport() {
    Shell shell = new Shell(folder);
    String compare = "compare --mechanisms hmac --claims 1 --runs 1 ";
    shell.ok(compare + "--csv ~a --html ~b");
    shell.ok(compare + "--csv ~b --html ~a");
    shell.run(compare + "--csv ~a --html ~a").failed(2, "a name of its own");
    shell.ok("card new ~card --blank");
    shell.run(compare + "--csv ~card").failed(2, "is not a report");
    shell.run("card calibrate --card ~card --out ~card").failed(2, "is not a report");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--mechanisms bbs,rsa|ps-redactable",
        "--mechanisms ,|need a value",
        "--claims 101|1 to 100",
        "--shares 150|0 to 100",
        "--runs 0|1 to 1000",
        "--html ~no/a.html|Cannot write",
      })
  void refusesABadOptionBeforeAnyWork(String options, String words) {
    assertThat(new Shell(folder).run("compare " + options).failed(2, words).out()).isEmpty();
  }
}
