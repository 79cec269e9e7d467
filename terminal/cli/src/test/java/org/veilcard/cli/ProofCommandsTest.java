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

/** The richer proofs where the manual's examples, which {@link ExamplesTest} runs, do not go. */
class ProofCommandsTest {
  private static final String SMALL = " --demo-key --scheme idemix-1024 --attributes ";
  private static final String SHOW = "show --card ~card ";
  private static final String ISSUE_ID = "issue --card ~card --issuer ~id name=Ann born=1990-01-31";
  private static final String ISSUE_PASS = "issue --card ~card --issuer ~pass zone=2 ";

  @TempDir Path folder;
  private Shell shell;

  @BeforeEach
  void makeIssuers() {
    shell = new Shell(folder);
    shell.ok("issuer new ~id" + SMALL + "name:text:pin,born:date");
    shell.ok("issuer new ~pass" + SMALL + "zone:int --revocable");
  }

  @ParameterizedTest
  @ValueSource(strings = {"javacard", "multos"})
  void carriesOverUnderAPseudonymAndLogsIt(String platform) {
    shell.ok("card new ~card --platform " + platform);
    shell.ok("issuer new ~club" + SMALL + "since:date");
    shell.ok(ISSUE_ID);
    String after = "--after ~id --pseudonym club --carry since=id.born --json";
    JsonNode issued = shell.ok("issue --card ~card --issuer ~club " + after).json();
    shell.ok("card log --card ~card --on");
    String both = "--issuer ~id --issuer ~club --disclose since --where name=Ann --pseudonym club";

    JsonNode shown = shell.ok(SHOW + both + " --out ~proof --json").json();
    JsonNode log = shell.ok("card log --card ~card --json").json().get("records");

    assertThat(issued.get("carried")).hasToString("[\"since\"]");
    assertThat(shown.get("attributes")).hasToString("{\"club.since\":\"1990-01-31\"}");
    assertThat(shown.get("pseudonym").asText())
        .hasSize(64)
        .isEqualTo(issued.at("/shown/pseudonym").asText())
        .isNotEqualTo(shell.ok(SHOW + "--pseudonym shop --json").json().get("pseudonym").asText());
    assertThat(log.findValuesAsText("kind"))
        .containsExactly("pseudonym", "asked", "shown", "shown");
    assertThat(log.at("/1/asked_about")).hasToString("[\"name\"]");
    assertThat(log.at("/1/disclosed")).isEmpty();
    shell.ok("verify ~proof " + both);
    shell.run("verify ~proof " + both + "s").failed(1, "another issuer or request");
    shell.run("verify ~proof --issuer ~id").failed(1, "its own request");
  }

  @Test
  void verifyWithoutARequestSaysWhoChoseTheStatements() throws IOException {
    shell.ok("card new ~card --platform multos");
    shell.ok(ISSUE_ID);
    shell.ok(SHOW + "--issuer ~id --where name=Ann --pseudonym shop --out ~proof");
    Files.writeString(
        folder.resolve("changed"),
        Files.readString(folder.resolve("proof")).replace("\"shop\"", "\"bank\""));

    Shell.Outcome verified = shell.ok("verify --issuer ~id ~proof --json");

    assertThat(verified.json().get("scope").asText()).isEqualTo("shop");
    assertThat(verified.json().at("/proved/0").asText()).isEqualTo("id.name = 'Ann'");
    assertThat(verified.err()).contains("The file chose these statements");
    shell.run("verify --issuer ~id ~changed").failed(1, "another");
    shell.run("verify --issuer ~id --pseudonym bank ~proof").failed(1, "another");
  }

  @Test
  void checksRevocationUnlessToldNotTo() {
    shell.ok("card new ~card --platform javacard");
    shell.ok("issuer publish ~pass ~public");
    assertThat(shell.ok(ISSUE_PASS + "--json").json().get("reference").asText())
        .isEqualTo("auto-1");
    shell.ok(ISSUE_PASS + "--reference ann");
    shell.ok(SHOW + "--issuer ~public --disclose zone --out ~checked");
    assertThat(shell.ok(SHOW + "--issuer ~public --allow-revoked --out ~unchecked").err())
        .contains("may be revoked");

    assertThat(shell.ok("verify --issuer ~public ~checked").out())
        .contains("zone = 2", "not revoked");
    shell.run("verify --issuer ~public ~unchecked").failed(1, "revoked");
    shell.ok("verify --issuer ~public --allow-revoked ~unchecked");

    shell.ok("issuer revoke ~pass auto-1");
    shell.ok("issuer publish ~pass ~public");
    shell.run("verify --issuer ~public ~checked").failed(1, "before the latest revocation");
    assertThat(shell.ok(SHOW + "--issuer ~public").err()).contains("witness of 'pass' by 1");

    shell.ok("issuer revoke ~pass ann");
    assertThat(shell.run(SHOW + "--issuer ~pass --json").failed(1, "revoked").json().get("valid"))
        .hasToString("false");
    assertThat(shell.ok("issuer references ~pass --json").json().findValuesAsText("revoked"))
        .containsExactly("true", "true");
  }

  @Test
  void anOperatorsCardGivesThemToDesksAndNotToGates() {
    shell.ok("operator new ~op");
    shell.ok("card new ~card --platform javacard --operator ~op");
    shell.ok(ISSUE_PASS + "--desk ~op");

    shell.ok(SHOW + "--issuer ~pass --desk ~op --pseudonym desk");
    shell.run(SHOW + "--issuer ~pass --gate ~op").failed(1, "--allow-revoked");
    shell.run(SHOW + "--pseudonym gate --gate ~op").failed(1, "--desk DIR");
    shell.unset(PinPrompts.USER).ok(SHOW + "--issuer ~pass --gate ~op --allow-revoked");
    shell.run(SHOW + "--issuer ~pass --desk ~op").failed(2, "Set VEILCARD_PIN");
  }

  @Test
  void theLogTellsTheDeviceKeyFromAPseudonym() {
    shell.ok("card new ~card --platform javacard");
    shell.ok("issuer new ~ticket --demo-key --scheme uprove-p256 --attributes zone:int --device");
    shell.ok("card log --card ~card --on");
    shell.ok("issue --card ~card --issuer ~ticket --tokens 1 zone=2");
    shell.ok(SHOW + "--issuer ~ticket --pseudonym shop");

    assertThat(shell.ok("card log --card ~card --json").json().findValuesAsText("kind"))
        .containsExactlyInAnyOrder("device-key", "pseudonym", "shown");
  }

  @Test
  void multosNamesWhatItLacks() {
    shell.ok("card new ~card --platform multos");
    shell.ok(ISSUE_ID);

    JsonNode card = shell.ok("card list --card ~card --json").json();

    assertThat(card.get("missing_proofs").toString()).contains("inequalities", "revocation");
    assertThat(card.get("ram_of_host_build").asBoolean()).isTrue();
    shell.run(SHOW + "--issuer ~id --where born<2009-01-01").failed(1, "inequalities");
    shell.run(ISSUE_PASS).failed(1, "revocation");
    assertThat(shell.ok("issuer references ~pass --json").json()).isEmpty();
  }

  @Test
  void aBadRequestNeverReachesTheCard() throws IOException {
    Files.writeString(folder.resolve("policy"), "{\"format\": 1, \"pseudonim\": \"shop\"}");

    shell.run(SHOW).failed(2, "--issuer DIR, --pseudonym SCOPE or --policy FILE");
    shell.run(SHOW + "--where zone=2").failed(2, "--issuer DIR");
    shell.run(SHOW + "--issuer ~id --where born").failed(2, "not a condition");
    shell.run(SHOW + "--issuer ~id --unrevoked").failed(2, "revocable");
    shell.run(SHOW + "--issuer ~pass --unrevoked --allow-revoked").failed(2, "Choose one");
    shell.run(SHOW + "--issuer ~pass --disclose handle").failed(2, "identify the holder");
    shell.run(SHOW + "--issuer ~id --inspect name").failed(2, "--purpose");
    shell.run(SHOW + "--issuer ~id --policy ~policy").failed(2, "whole request");
    shell.run(SHOW + "--policy ~policy").failed(2, "pseudonim");
    shell.run(ISSUE_PASS + "--carry zone").failed(2, "--after DIR");
    shell.run(ISSUE_ID + " --reference 7").failed(2, "not revocable");
    shell.run("issue --card ~card --issuer ~pass").failed(2, "'zone'");
    shell.ok("inspector new ~court");
    shell
        .run(ISSUE_PASS + "--after ~id --inspect name --inspector ~court --purpose fraud")
        .failed(2, "keeps no proof");
    shell.run("issuer revoke ~pass 7").failed(2, "'7'");
  }
}
