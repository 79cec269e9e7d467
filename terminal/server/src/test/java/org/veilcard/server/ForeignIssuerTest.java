package org.veilcard.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.veilcard.server.TestServer.json;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.sdjwt.Es256Key;
import org.veilcard.credentials.sdjwt.KeyProofJwt;
import org.veilcard.credentials.sdjwt.SdJwtDraft;
import org.veilcard.credentials.sdjwt.SdJwtToken;
import org.veilcard.server.format.Forms;

/** The wallet against other parties' SD-JWT issuers, on loopback, that are broken or careless. */
class ForeignIssuerTest {
  private static final String KEYS = "/.well-known/jwt-vc-issuer";

  private final Es256Key key = Es256Key.generate();
  private final Map<String, Object> plainClaims = new HashMap<>(Map.of("vct", "pid"));
  private final Map<String, Integer> failing = new HashMap<>();
  private Es256Key published = key.publicHalf();
  private HttpServer site;
  private String origin;
  private String issuer;
  private TestHolder holder;
  private SdJwtToken lastIssued;

  @BeforeEach
  void start() throws IOException {
    site = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    site.createContext("/", this::serve);
    site.start();
    origin = "http://127.0.0.1:" + site.getAddress().getPort();
    holder = new TestHolder();
  }

  @AfterEach
  void stop() {
    site.stop(0);
  }

  @Test
  void keysThatCannotBeFetchedStopTheWalletBeforeItAsks() {
    failing.put(KEYS, 503);
    assertThatThrownBy(() -> accept("a"))
        .isInstanceOf(IOException.class)
        .hasMessageContaining("503");
    assertThat(holder.asked).isEmpty();
  }

  @Test
  void aSignatureMustBeByAPublishedKey() {
    published = Es256Key.generate().publicHalf();
    assertThatThrownBy(() -> accept("a")).hasMessageContaining("No key that the issuer publishes");
  }

  @Test
  void withoutKeysTheHolderIsToldAndAllElseIsChecked() throws IOException {
    failing.put(KEYS, 404);
    accept("a");
    assertThat(holder.asked).anyMatch(line -> line.contains("cannot be checked"));

    plainClaims.put("exp", 1000);
    assertThatThrownBy(() -> accept("a")).hasMessageContaining("has expired");
    assertThat(lastIssued.hasExpired(Instant.ofEpochSecond(999))).isFalse();
    assertThat(lastIssued.hasExpired(Instant.ofEpochSecond(1000))).isTrue();
  }

  @Test
  void aBrokenServerIsALostConnectionWithItsRemedy() throws IOException {
    accept("a");
    failing.putAll(Map.of("/token", 502, "/response", 502));
    assertThatThrownBy(() -> accept("a")).hasMessageContaining("Open the link again");
    assertThatThrownBy(this::present).hasMessageContaining("one token of it may be spent");
  }

  @Test
  void theWalletDoesNotGuessBetweenTwoIssuersOfOneType() throws IOException {
    accept("a");
    accept("b");
    assertThatThrownBy(this::present).hasMessageContaining("Several credentials fit");
    assertThat(holder.card().list().value()).allMatch(held -> held.tokens() == 1);
  }

  private void accept(String tenant) throws IOException {
    issuer = origin + "/" + tenant;
    String offer =
        "{'credential_issuer':'%s','credential_configuration_ids':['pid'],'grants':{'%s':{'pre-authorized_code':'c'}}}"
            .formatted(issuer, Deliveries.GRANT);
    String query = Forms.encode(Map.of("credential_offer", json(offer).toString()));
    holder.wallet.accept("openid-credential-offer://?" + query, holder, 1);
  }

  private void present() throws IOException {
    String dcql = "{'credentials':[{'id':'p','format':'dc+sd-jwt','meta':{'vct_values':['pid']}}]}";
    Map<String, String> fields =
        Map.of(
            "client_id",
            "redirect_uri:" + origin + "/response",
            "response_uri",
            origin + "/response",
            "response_type",
            "vp_token",
            "response_mode",
            "direct_post",
            "nonce",
            "n",
            "dcql_query",
            json(dcql).toString());
    holder.wallet.present("openid4vp://?" + Forms.encode(fields), holder);
  }

  private void serve(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath().replaceFirst("/[ab]$", "");
    String reply =
        switch (path) {
          case "/.well-known/openid-credential-issuer" ->
              "{'credential_issuer':'%s','credential_endpoint':'%s/credential','nonce_endpoint':'%2$s/nonce','credential_configurations_supported':{'pid':{'format':'dc+sd-jwt'}}}"
                  .formatted(issuer, origin);
          case "/.well-known/oauth-authorization-server" ->
              "{'issuer':'%s','token_endpoint':'%s/token'}".formatted(issuer, origin);
          case KEYS -> "{'issuer':'%s','jwks':{'keys':[%s]}}".formatted(issuer, published.toJwk());
          case "/credential" -> "{'credentials':[{'credential':'%s'}]}".formatted(sign(exchange));
          default -> "{'access_token':'t','c_nonce':'n'}";
        };
    byte[] body = json(reply).toString().getBytes(UTF_8);
    exchange.sendResponseHeaders(failing.getOrDefault(path, 200), body.length);
    exchange.getResponseBody().write(body);
    exchange.close();
  }

  private SdJwtToken sign(HttpExchange exchange) throws IOException {
    String request = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    Es256Key bound =
        KeyProofJwt.verify(Json.parse(request).at("/proofs/jwt/0").asText(), issuer).key();
    lastIssued = new SdJwtDraft(plainClaims, Map.of("name", "Ada"), 0).sign(key, bound);
    return lastIssued;
  }
}
