package org.veilcard.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.veilcard.server.TestServer.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilcard.card.Card;
import org.veilcard.card.sdjwt.DocumentStore;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.RefusedException;

/** The OpenWallet Foundation's packages as the other party: simulator-tests/openid4vc. */
@Tag("exhaustive")
class InteroperationTest {
  private static TestServer server;
  private TestHolder holder;

  @BeforeAll
  static void start(@TempDir Path folder) {
    server = new TestServer(folder);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @BeforeEach
  void newCard() throws IOException {
    holder = new TestHolder();
  }

  private static Process judge;

  @BeforeAll
  static void startJudge() throws IOException, InterruptedException {
    File folder =
        Path.of(System.getProperty("veilcard.root"), "simulator-tests", "openid4vc").toFile();
    boolean installed;
    try {
      installed =
          new ProcessBuilder("npm", "ci", "--omit=dev", "--no-audit", "--no-fund", "--silent")
                  .directory(folder)
                  .redirectOutput(Redirect.DISCARD)
                  .redirectError(Redirect.INHERIT)
                  .start()
                  .waitFor()
              == 0;
    } catch (IOException absent) {
      installed = false;
    }
    TestServer.need(installed, "Node.js 20 and npm, with its registry");
    judge =
        new ProcessBuilder("node", "judge.mjs")
            .directory(folder)
            .redirectError(Redirect.INHERIT)
            .start();
  }

  @AfterAll
  static void stopJudge() {
    if (judge != null) {
      judge.destroy();
    }
  }

  private static JsonNode call(String operation, JsonNode arguments) throws IOException {
    judge
        .outputWriter(UTF_8)
        .append(Json.object().put("op", operation).set("arguments", arguments).toString())
        .append('\n')
        .flush();
    JsonNode reply = Json.parse(judge.inputReader(UTF_8).readLine());
    if (reply.has("error")) {
      throw new RefusedException(reply.get("error").asText());
    }
    return reply.get("result");
  }

  @Test
  void theirWalletTakesOurOfferAndAnswersOurRequest() throws IOException {
    Invitation offer = server.offer(TestServer.ID);
    JsonNode taking =
        Json.object()
            .put("link", offer.link())
            .put("txCode", offer.transactionCode().orElseThrow());
    JsonNode claims = call("accept", taking);
    assertThat(claims).hasSize(2);
    assertThat(claims.get(0).get("lands")).hasToString("[\"NL\",\"PT\"]");
    assertThat(server.result(offer).get("status").asText()).isEqualTo("stored");
    assertThatThrownBy(() -> call("accept", taking)).hasMessageContaining("invalid_grant");

    Invitation request = server.ask("id", "address.town", "lands.1");
    assertThat(call("present", Json.object().put("link", request.link())).asInt()).isEqualTo(200);
    assertThat(server.result(request).get("attributes"))
        .isEqualTo(json("{'address.town':'Delft','lands.1':'PT'}"));
  }

  @Test
  void ourWalletTakesTheirOfferAndAnswersTheirRequest() throws IOException {
    JsonNode offer = call("offer", Json.object());
    holder.code = offer.get("txCode").asText();
    assertThat(holder.wallet.accept(offer.get("link").asText(), holder, 3))
        .isEqualTo(Map.of("pid", 3));

    String claims =
        "[{'path':['address','locality']},{'path':['nationalities',1]},{'path':['degrees',null,'type']},{'path':['claim33'],'values':[33]}]";
    holder.wallet.present(call("request", json("{'claims':" + claims + "}")).asText(), holder);
    assertThat(call("shown", Json.object()))
        .isEqualTo(
            json(
                "{'address':{'locality':'Köln'},'nationalities':['PT'],'degrees':[{'type':'BSc'},{'type':'MSc'}],'claim33':33}"));

    byte[] typeId = HexFormat.of().parseHex(holder.card().list().value().get(0).typeId());
    Card stranger = Card.connect(holder.simulated);
    assertThatThrownBy(
            () -> new DocumentStore(stranger.session()).present(typeId, Set.of(), "a", "n"))
        .hasMessageContaining("PIN");

    String unmet =
        call("request", json("{'claims':[{'path':['claim33'],'values':[34]}]}")).asText();
    assertThatThrownBy(() -> holder.wallet.present(unmet, holder))
        .hasMessageContaining("holds nothing");
  }

  @Test
  void theirVerifierJudgesTheCardsProofFiles() throws IOException {
    holder.accept(server.offer(TestServer.ID));
    PublicIssuer issuer = TestServer.CATALOGUE.trusted("id");
    Proof proof = holder.card().show(issuer.request("name", "lands.0")).proof();
    ObjectNode asked =
        Json.object()
            .put("presentation", proof.onlyEntry().get("presentation").asText())
            .put("nonce", HexFormat.of().formatHex(proof.nonce()))
            .set("key", Json.parse(issuer.verifyingKey().files().get("public-key.json")));

    assertThat(call("verify", asked))
        .isEqualTo(json("{'name':'<b>Zoë</b>','address':{},'lands':['NL']}"));
    assertThatThrownBy(() -> call("verify", asked.put("nonce", "00")))
        .hasMessageContaining("Nonce");
  }
}
