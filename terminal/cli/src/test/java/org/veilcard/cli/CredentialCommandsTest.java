package org.veilcard.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilcard.cli.common.PinPrompts;
import org.veilcard.credentials.Json;

class CredentialCommandsTest {
  private static final String ON = " --card ~card --issuer ~pass ";
  private static final String VALUES = "zone=2 born=1990-01-31 name=Ann";

  @TempDir Path folder;
  private Shell shell;

  @BeforeEach
  void startShell() {
    shell = new Shell(folder);
  }

  private void make(String platform, String scheme) {
    shell.ok("card new ~card --platform " + platform);
    shell.ok(
        "issuer new ~pass --demo-key --attributes zone:int,born:date:pin,name:text --scheme "
            + scheme);
  }

  @ParameterizedTest
  @ValueSource(strings = {"javacard", "multos"})
  void issuesShowsAndVerifiesWithThePublicHalf(String platform) {
    make(platform, "idemix-1024");
    assertThat(shell.ok("issue" + ON + VALUES).err()).contains("weak", "demo key");
    shell.ok("issuer publish ~pass ~public");

    JsonNode shown =
        shell
            .ok("show --card ~card --issuer ~public --disclose zone,born --out ~proof --json")
            .json();
    Shell.Outcome verified = shell.ok("--json verify --issuer ~public ~proof");

    assertThat(shown.get("attributes")).hasToString("{\"zone\":2,\"born\":\"1990-01-31\"}");
    assertThat(shown.get("prepared")).hasToString("false");
    assertThat(shown.at("/timing/basis").asText()).isEqualTo("modelled");
    assertThat(verified.json())
        .hasToString("{\"valid\":true,\"attributes\":" + shown.get("attributes") + "}");
    assertThat(verified.err()).contains("freshness");
    shell.run("issue --card ~card --issuer ~public " + VALUES).failed(2, "private");
  }

  @Test
  void aPassDisclosesAllWithOrWithoutBeingTold() {
    shell.ok("operator new ~metro");
    shell.ok("card new ~card --operator ~metro");
    shell.ok("issuer new ~pass --scheme bbs --pass --attributes zone:int,until:date");
    String on = " --card ~card --issuer ~pass ";
    shell.ok("issue" + on + "--desk ~metro zone=1 until=2030-01-01");
    shell.ok("prepare" + on + "--desk ~metro --count 1");
    shell.ok("show" + on + "--gate ~metro --disclose zone,until");
    shell.ok("show" + on + "--gate ~metro --out ~proof");
    assertThat(shell.ok("verify --json --issuer ~pass ~proof").json().get("attributes")).hasSize(2);
    shell.run("show" + on + "--gate ~metro --disclose zone").failed(2, "cannot hide");
    shell.run("issuer publish ~pass ~copy --valid-days 5").failed(2, "not revocable");
  }

  @Test
  void bbsIsIssuedPreparedShownVerifiedAndAudited() throws IOException {
    make("javacard", "bbs");
    shell.run("issue" + ON + VALUES + " --cut-after 40").failed(3, "lost power");
    shell.ok("issue" + ON + VALUES);
    shell.ok("issuer publish ~pass ~public");
    shell.ok("prepare" + ON + "--disclose zone --count 1");

    JsonNode shown = shell.ok("show" + ON + "--disclose zone --out ~proof --json").json();

    assertThat(shown.get("prepared")).hasToString("true");
    assertThat(shell.ok("verify --json --issuer ~public ~proof").json().get("attributes"))
        .hasToString("{\"zone\":2}");
    JsonNode entry = Json.parse(Files.readString(folder.resolve("proof"))).at("/proofs/0");
    assertThat(entry.fieldNames())
        .toIterable()
        .containsExactly("public_key", "header", "presentation_header", "proof", "disclosed");
    assertThat(entry.get("disclosed")).hasToString("{\"1\":\"02\"}");
    assertThat(shell.ok("card audit --card ~card --issuer ~public").out()).contains("well formed");
    shell.run("show" + ON + "--where zone>=1").failed(2, "bbs has no conditions");
  }

  @Test
  void badInputLeavesTheCardAsItWas() throws IOException {
    make("multos", "idemix-1024");
    byte[] before = Files.readAllBytes(folder.resolve("card"));

    shell.run("issue" + ON + VALUES + " age=3").failed(2, "Unknown attribute 'age'");
    shell.run("issue" + ON + "zone=2 name=Ann").failed(2, "'born'");
    shell.run("issue" + ON + VALUES + " zone=3").failed(2, "twice");
    shell.run("issue" + ON + VALUES + " Smith").failed(2, "NAME=VALUE");
    shell.run("issue" + ON + VALUES + "n".repeat(128)).failed(2, "128");
    shell.run("issue" + ON + VALUES + " --tokens 3").failed(2, "--tokens");
    shell.run("prepare" + ON + "--count 0").failed(2, "at least 1");
    shell.run("show" + ON + "--disclose age").failed(2, "zone, born, name");
    shell.run("show" + ON + "--out ~card").failed(2, "is not a proof");
    shell.run("show" + ON + "--out ~nowhere/proof").failed(2, "folder is missing");
    shell.run("show" + ON).failed(1, "no credential");
    shell.set(PinPrompts.USER, "12").run("issue" + ON + VALUES).failed(2, "4 to 8 digits");
    shell.unset(PinPrompts.USER).run("issue" + ON + VALUES).failed(2, "Set VEILCARD_PIN");

    assertThat(folder.resolve("card")).hasBinaryContent(before);
  }

  @Test
  void refusesChangedAndTruncatedProofs() throws IOException {
    make("multos", "idemix-1024");
    shell.ok("issue" + ON + VALUES);
    shell.unset(PinPrompts.USER, PinPrompts.ADMIN).ok("show" + ON + "--disclose zone --out ~proof");
    String proof = Files.readString(folder.resolve("proof"));
    Files.writeString(
        folder.resolve("changed"), proof.replaceFirst("(\"nonce\"\\s*:\\s*\")[^\"]*", "$1AQ=="));
    Files.writeString(folder.resolve("cut"), proof.substring(0, 200));

    JsonNode refusal = shell.run("verify --json --issuer ~pass ~changed").failed(1, "proof").json();

    assertThat(refusal.get("valid")).hasToString("false");
    assertThat(refusal.has("attributes")).isFalse();
    shell.run("verify --issuer ~pass ~cut").failed(2, "cut");
  }

  @Test
  void aValueCannotForgeLinesOfOutput() {
    make("multos", "idemix-1024");
    shell.ok("issue" + ON + "zone=2 born=1990-01-31", "name=a=b\nValid \033[2J");

    assertThat(shell.ok("show" + ON + "--disclose name").out())
        .contains("name = a=b\\" + "u000AValid \\" + "u001B[2J");
  }

  @Test
  void tokensArePreparedCountedAndSpent() {
    make("multos", "uprove-p256");
    shell.ok("issue" + ON + VALUES + " --tokens 2");
    assertThat(shell.ok("prepare" + ON + "--disclose zone --count 3").err())
        .contains("only 2 of the 3");
    assertThat(shell.ok("card list --card ~card").out())
        .contains("2 tokens left", "2 prepared showings disclosing zone");

    assertThat(shell.ok("show" + ON + "--disclose zone --json").json().get("prepared"))
        .hasToString("true");
    shell.run("issue" + ON + VALUES + " --cut-after 1").failed(3, "lost power");
    shell.ok("show" + ON + "--cut-after 9999");
    shell.run("show" + ON).failed(1, "no token left");
  }

  @Test
  void aFullCardSaysWhatItKept() {
    shell.ok("card new ~card --platform multos --pool 4");
    shell.ok("issuer new ~pass --demo-key --attributes zone:int --scheme uprove-p256");

    shell
        .run("issue" + ON + "zone=1 --tokens 100")
        .failed(1, "full")
        .failed(1, "The card keeps the ");
  }

  @Test
  void theDemoTellsWhatWasLearntAndHidden() {
    assertThat(shell.ok("demo --scheme idemix-1024").out())
        .contains(
            "Java Card",
            "MULTOS",
            "zone = 2, until = 2030-12-31",
            "name, born, student",
            "ms modelled");
  }

  @Test
  void demoOfADocumentNeitherPreparesNorPromisesAnonymity() {
    assertThat(shell.ok("demo --profile wallet --scheme sd-jwt").out())
        .contains("the proof is valid")
        .doesNotContain("Prepared", "which card it was");
  }
}
