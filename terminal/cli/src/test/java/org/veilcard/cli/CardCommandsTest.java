package org.veilcard.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilcard.card.LossCode;
import org.veilcard.cli.common.PinPrompts;

class CardCommandsTest {
  private static final String NEW_ISSUER =
      "issuer new ~pass --demo-key --scheme idemix-1024 --attributes zone:int,name:text:nogate";
  private static final String ON = " --card ~card --issuer ~pass ";

  @TempDir Path folder;
  private Shell shell;

  @BeforeEach
  void startShell() {
    shell = new Shell(folder);
  }

  @Test
  void pinsArePromptedForChangedBlockedAndUnblocked() {
    shell.unset(PinPrompts.USER, PinPrompts.ADMIN);
    shell.type("1111", "1112").run("card new ~card").failed(2, "differ");
    assertThat(folder.resolve("card")).doesNotExist();
    shell.type("1111", "1111", "2222", "2222").ok("card new ~card --platform multos");
    shell.type("1111", "3333", "3333").ok("card pin --card ~card");

    shell.set(PinPrompts.USER, "1111").set(PinPrompts.ADMIN, "2222");
    shell.run("card list --card ~card").failed(1, "2 tries are left");
    shell.run("card list --card ~card").failed(1, "1 try is left");
    shell.run("card list --card ~card").failed(1, "now blocked");
    assertThat(shell.ok("card list --card ~card").out()).contains("user 0, admin 5");
    shell.set(PinPrompts.NEW, "1111").ok("card unblock --card ~card");
    assertThat(shell.ok("card list --card ~card").out()).contains("user 3, admin 5");
  }

  @Test
  void anInterruptedPersonalisationIsRunAgainButNoCardIsOverwritten() throws IOException {
    shell.run("card new ~card --platform multos --cut-after 1").failed(3, "lost power");
    shell.run("card log --card ~card").failed(1, "card personalise");
    shell.ok("card new ~card --platform multos");
    byte[] card = Files.readAllBytes(folder.resolve("card"));

    shell.run("card new ~card --platform multos").failed(2, "already exists");
    shell.run("card personalise --card ~card").failed(1, "already personalised");

    assertThat(folder.resolve("card")).hasBinaryContent(card);
    Files.write(folder.resolve("cut"), Arrays.copyOf(card, card.length / 2));
    shell.run("card list --card ~cut").failed(2, "cut");
    shell.run("card list --card ~absent").failed(2, "absent");
  }

  @Test
  void logsListsAndRemoves() {
    shell.ok("card new ~card --platform multos");
    shell.ok(NEW_ISSUER);
    shell.ok("issue" + ON + "zone=2 name=Ann");
    shell.ok("card log --card ~card --on");
    shell.ok("show" + ON + "--disclose zone");

    assertThat(shell.ok("card log --card ~card").out())
        .contains("pass: zone disclosed to a reader");
    assertThat(shell.ok("card list --card ~card --values").out()).contains("open", "name = Ann");
    shell.run("card remove --card ~card ticket").failed(1, "It holds: pass");
    shell.ok("card remove --card ~card pass");
    assertThat(shell.ok("card list --card ~card --json").json().get("credentials")).isEmpty();
  }

  @Test
  void anOperatorsCardAnswersEachRoleItsOwn() {
    shell.ok("operator new ~op");
    shell.ok(NEW_ISSUER);
    JsonNode made = shell.ok("card new ~card --platform multos --operator ~op --json").json();
    shell.set("VEILCARD_HOLDER_CODE", made.get("holder_code").asText());

    assertThat(shell.ok("card list --card ~card").out())
        .contains("operator card")
        .doesNotContain("Memory");
    shell.run("issue" + ON + "zone=2 name=Ann --gate ~op").failed(1, "--desk DIR");
    shell.ok("issue" + ON + "zone=2 name=Ann --desk ~op");
    shell.run("show" + ON).failed(1, "--gate DIR or --desk DIR");
    shell.run("show" + ON + "--gate ~op --disclose name").failed(1, "to this terminal");
    JsonNode loss = shell.ok("card loss-code --card ~card --json").json();
    shell.run("card loss-code --card ~card").failed(1, "already has");
    JsonNode renewed = shell.ok("card holder-code --card ~card --json").json();
    shell.run("card log --card ~card").failed(1, "not this card's");
    shell.set("VEILCARD_HOLDER_CODE", renewed.get("holder_code").asText());

    shell.ok("operator rotate ~op");
    shell.ok("show" + ON + "--gate ~op/gate.json --disclose zone");
    assertThat(shell.run("card audit" + ON + "--published ~op").failed(1, "warnings").out())
        .contains("older one");
    shell.ok("card update-keys --card ~card --desk ~op");

    String audit = "card audit" + ON + "--published ~op";
    assertThat(shell.run(audit).failed(1, "--loss-code").out()).contains("was not given");
    shell.type(LossCode.generate().text());
    assertThat(shell.run(audit, "--loss-code").failed(1, "warnings").out()).contains("not yours");
    shell.set("VEILCARD_LOSS_CODE", loss.get("loss_code").asText());
    assertThat(shell.run(audit, "--loss-code").failed(1, "--wrong-guesses").out())
        .contains("at a desk: 1.", "Desk visits: 2.");
    assertThat(shell.ok(audit + " --wrong-guesses 1", "--loss-code").out())
        .contains("code is yours", "zone=2");
  }

  @Test
  void retiringLocksOutOnlyTheCardsThatAreBehind() {
    shell.ok("operator new ~op");
    shell.ok("card new ~updated --platform multos --operator ~op");
    shell.ok("card new ~behind --platform multos --operator ~op");
    shell.ok("operator rotate ~op --desk-key");
    shell.ok("card update-keys --card ~updated --desk ~op");

    shell.run("operator retire ~op").failed(2, "--yes");
    shell.ok("card list --card ~behind --desk ~op");
    shell.ok("operator retire ~op --yes");

    shell.ok("card list --card ~updated --desk ~op");
    shell.run("card list --card ~behind --desk ~op").failed(1, "operator");
  }

  @Test
  void checkNamesWhatAChipLacks() {
    shell.ok("card new ~card --blank --quirk no-curves");

    JsonNode check = shell.ok("card check --card ~card --json").json();

    assertThat(check.get("missing_schemes")).extracting(JsonNode::asText).contains("uprove-p256");
    assertThat(check.get("schemes")).extracting(JsonNode::asText).contains("idemix-2048");
    assertThat(check.get("free_bytes").asInt()).isPositive();
  }

  @Test
  void apdusGoAsTypedAndTracesHidePins() {
    shell.ok("card new ~card --platform multos");

    Shell.Outcome sent =
        shell.ok("apdu --card ~card --trace 80ee00000100", "00 20 00 01 08 31323334FFFFFFFF");

    assertThat(sent.out().lines()).containsExactly("6D00", "9000");
    assertThat(sent.err().lines())
        .contains("> 80EE00000100", "< 6D00", "> 0020000108" + "**".repeat(8));
    shell.run("apdu --card ~card 80CA00000100 80C").failed(2, "APDU 2");
  }
}
