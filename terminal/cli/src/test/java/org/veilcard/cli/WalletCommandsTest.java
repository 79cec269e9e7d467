package org.veilcard.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Json;
import org.veilcard.server.Catalogue;
import org.veilcard.server.Invitation;
import org.veilcard.server.InvitationStatus;
import org.veilcard.server.ServerStore;
import org.veilcard.server.http.CredentialServer;
import org.veilcard.server.http.ServerSettings;

class WalletCommandsTest {
  @TempDir Path folder;
  private Shell shell;
  private ServerStore store;
  private CredentialServer server;
  private Invitation offer;

  @BeforeEach
  void makeAnOffer() {
    shell = new Shell(folder);
    shell.ok("card new ~card --profile wallet");
    shell.ok("issuer new ~id --scheme sd-jwt --attributes name:text,town:text");
    store = ServerStore.sqlite(folder.resolve("server.db"));
    server =
        new CredentialServer(
            new Catalogue().issue(Issuer.open(folder.resolve("id"))),
            store,
            ServerSettings.loopback(0, "a key for the tests alone"));
    offer =
        server
            .service()
            .offers()
            .create(json("{'issuer':'id','values':{'name':'Ada','town':'Delft'}}"));
  }

  @AfterEach
  void stop() {
    server.close();
    store.close();
  }

  @Test
  void theHolderIsAskedAndThenTypesTheCode() {
    shell.type("y", offer.transactionCode().orElseThrow());
    assertThat(shell.ok("wallet accept --card ~card --tokens 2", offer.link()).out())
        .contains("Stored 2 credentials of 'id'");

    Invitation request =
        server
            .service()
            .requests()
            .create(json("{'credentials':[{'issuer':'id','disclose':['town']}]}"));
    assertThat(shell.type("y").ok("wallet present --card ~card", request.link()).err())
        .contains(server.url(), "town = Delft")
        .doesNotContain("Ada");
    assertThat(server.service().requests().find(request.id()).orElseThrow().status())
        .isEqualTo(InvitationStatus.VERIFIED);
  }

  @Test
  void aScriptThatLacksConsentOrTheCodeLeavesTheOfferWhole() {
    shell.run("wallet accept --card ~card", offer.link()).failed(2, "--yes");
    shell.run("wallet accept --card ~card --yes", offer.link()).failed(2, "VEILCARD_TX_CODE");
    shell.run("wallet present --card ~card --yes", offer.link()).failed(2, "not a request");

    shell.set("VEILCARD_TX_CODE", offer.transactionCode().orElseThrow());
    assertThat(shell.ok("wallet accept --card ~card --yes --json", offer.link()).json())
        .isEqualTo(json("{'stored':{'id':10}}"));
  }

  private static JsonNode json(String text) {
    return Json.parse(text.replace('\'', '"'));
  }
}
