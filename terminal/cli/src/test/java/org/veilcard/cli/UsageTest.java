package org.veilcard.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UsageTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "isue|Did you mean",
        "card|Choose from profiles, new",
        "card list|--card FILE",
        "card list --card ~a --reader b|Name one card",
        "card list --reader b --cut-after 1|only with --card",
        "card list --card ~a --cut-after 0|from 1",
        "card list --card ~a --holder --gate ~b|one role",
        "card new ~a --platform sim|javacard",
        "card new ~a --quirk slow|no-curves",
        "card new ~a --pin 1234|VEILCARD_PIN",
        "card new ~a --pool 0|--pool 1 to",
        "demo --scheme rsa|idemix-2048",
        "issuer new ~a|--attributes",
        "issuer new ~a --attributes zone:float|text, int, date, bool",
        "issuer new ~a --attributes zone:int --private-key ~b|--public-key",
        "verify --issuer ~a ~b|not an issuer folder",
        "server --data ~a|--issuer DIR",
      })
  void misuseGetsItsCauseAndLeavesNothingBehind(String line, String words) {
    Shell.Outcome outcome = new Shell(folder).run(line).failed(2, words);

    assertThat(outcome.out()).isEmpty();
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aFailureIsStillOneJsonValue() {
    for (String line : new String[] {"card list --json --card ~a", "demo --scheme rsa --json"}) {
      assertThat(new Shell(folder).run(line).json().get("status").asInt()).isEqualTo(2);
    }
  }

  @Test
  void aStackTraceNeedsDebug() {
    assertThat(new Shell(folder).run("card list --card ~a --debug").err()).contains("\tat ");
  }

  @Test
  void helpVersionAndCompletion() {
    Shell shell = new Shell(folder);

    assertThat(shell.ok("--help").out()).contains("demo", "flash");
    assertThat(shell.ok("card new --help").out()).contains("--quirk", "no-curves", "--json");
    assertThat(shell.ok("--version").out()).startsWith("veilcard ");
    assertThat(shell.ok("completion").out()).contains("uprove-p256", "--disclose");
  }
}
