package org.veilcard.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigInteger;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.time.Instant;
import java.util.Date;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.openssl.jcajce.JcaPKCS8Generator;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilcard.credentials.Json;
import org.veilcard.hosting.Listener;
import org.veilcard.hosting.Tls;
import org.veilcard.server.format.Forms;
import org.veilcard.server.http.ServerSettings;
import org.veilcard.server.wallet.CardWallet;

/** What applications, browsers and strangers meet. */
class HttpTest {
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

  private static final String[] WITH_KEY = {"Authorization", "Bearer " + TestServer.KEY};

  @Test
  void theApiNeedsItsKeyAndNamesWhatIsWrongWithAnOrder() throws Exception {
    String order = TestServer.RIDES.replace('\'', '"');
    assertThat(server.send("/api/offers", order).statusCode()).isEqualTo(401);
    HttpResponse<String> made = server.send("/api/offers", order, WITH_KEY);
    assertThat(made.statusCode()).isEqualTo(201);
    String path = "/api/offers/" + Json.parse(made.body()).get("id").asText();
    assertThat(server.send(path, "", "Authorization", "Bearer wrong").statusCode()).isEqualTo(401);
    assertThat(server.send(path, "", WITH_KEY).body()).isEqualTo(made.body());

    HttpResponse<String> bad = server.send("/api/offers", order.replace("2", "\"two\""), WITH_KEY);
    assertThat(bad.statusCode()).isEqualTo(400);
    assertThat(bad.body()).contains("'zone' takes a whole number");
    assertThat(
            server.send("/api/requests", "{\"credentials\":[{\"issuer\":\"x\"}]}", WITH_KEY).body())
        .contains("no credential named 'x'");
    assertThat(server.send("/api/requests/none", "", WITH_KEY).statusCode()).isEqualTo(404);
    assertThat(server.send("/credential", "{}").statusCode()).isEqualTo(401);
  }

  @Test
  void aPageShowsALinkAndThenTheResultAsText() throws Exception {
    Invitation offer = server.offer(TestServer.ID);
    assertThat(server.send(offer.page(), "").body())
        .contains("<svg", "openid-credential-offer")
        .doesNotContain(">" + offer.transactionCode().orElseThrow(), "Delft");
    holder.accept(offer);

    assertThat(server.send("/requests", "issuer=id&disclose=name&key=wrong").statusCode())
        .isEqualTo(401);
    String page =
        server
            .send(
                "/requests",
                Forms.encode(Map.of("issuer", "id", "disclose", "name", "key", TestServer.KEY)))
            .headers()
            .firstValue("Location")
            .orElseThrow();
    holder.present(
        server.server.service().requests().find(page.replace("/requests/", "")).orElseThrow());
    assertThat(server.send(page, "").body())
        .contains("The proof is valid", "&lt;b&gt;Zoë")
        .doesNotContain("<svg", "<b>");
  }

  @Test
  void sizesAndRatesAreLimited(@TempDir Path folder) throws Exception {
    assertThat(server.send("/response", "state=" + "a".repeat(300_000)).statusCode())
        .isEqualTo(413);
    HttpRequest upload =
        HttpRequest.newBuilder(server.server.ownAddress().resolve("/token"))
            .header("Content-Type", "multipart/form-data; boundary=b")
            .POST(HttpRequest.BodyPublishers.ofString("--b--"))
            .build();
    assertThat(
            HttpClient.newHttpClient()
                .send(upload, HttpResponse.BodyHandlers.discarding())
                .statusCode())
        .isEqualTo(415);
    ServerSettings slow =
        new ServerSettings(Listener.loopback(0), Optional.empty(), TestServer.KEY, 1);
    try (TestServer limited = new TestServer(ServerStore.sqlite(folder.resolve("db")), slow)) {
      Set<Integer> statuses = new HashSet<>();
      for (int i = 0; i < 40; i++) {
        statuses.add(
            limited
                .send("/.well-known/jwt-vc-issuer", "", "X-Forwarded-For", "192.0.2." + i)
                .statusCode());
      }
      assertThat(statuses).containsExactlyInAnyOrder(200, 429);
      assertThat(limited.send("/api/offers/none", "", WITH_KEY).statusCode()).isEqualTo(404);
    }
  }

  @Test
  void beyondLoopbackItNeedsAnHttpsAddress() {
    Listener everywhere = new Listener("0.0.0.0", 0, Optional.empty());
    assertThatThrownBy(() -> new ServerSettings(everywhere, Optional.empty(), TestServer.KEY, 1))
        .hasMessageContaining("https address");
    assertThatThrownBy(
            () ->
                new ServerSettings(
                    everywhere, Optional.of(URI.create("http://id.example")), TestServer.KEY, 1))
        .hasMessageContaining("must be like https://");
  }

  @Test
  void bothFlowsRunOverTlsForAWalletThatTrustsTheCertificate(@TempDir Path folder)
      throws Exception {
    KeyPair pair = KeyPairGenerator.getInstance("EC").generateKeyPair();
    X500Name name = new X500Name("CN=test");
    Instant now = Instant.now();
    Path pem = folder.resolve("server.pem");
    try (JcaPEMWriter out = new JcaPEMWriter(Files.newBufferedWriter(pem))) {
      out.writeObject(
          new JcaX509v3CertificateBuilder(
                  name,
                  BigInteger.ONE,
                  Date.from(now.minusSeconds(60)),
                  Date.from(now.plusSeconds(3600)),
                  name,
                  pair.getPublic())
              .addExtension(
                  Extension.subjectAlternativeName,
                  false,
                  new GeneralNames(new GeneralName(GeneralName.iPAddress, "127.0.0.1")))
              .build(new JcaContentSignerBuilder("SHA256withECDSA").build(pair.getPrivate())));
      out.writeObject(new JcaPKCS8Generator(pair.getPrivate(), null));
    }
    ServerSettings settings =
        new ServerSettings(
            new Listener("127.0.0.1", 0, Optional.of(Tls.serving(pem, pem))),
            Optional.empty(),
            TestServer.KEY,
            100);
    try (TestServer secure = new TestServer(ServerStore.sqlite(folder.resolve("db")), settings)) {
      Invitation offer = secure.offer(TestServer.RIDES);
      assertThatThrownBy(() -> holder.accept(offer))
          .isInstanceOf(IOException.class)
          .hasMessageContaining("https://127.0.0.1");

      TestHolder trusting =
          new TestHolder(new CardWallet(Tls.trusting(Tls.certificatesOnly(pem))), holder.simulated);
      trusting.accept(offer);
      assertThat(trusting.present(secure.ask("ride", "zone")).told()).contains("zone = 2");
    }
  }
}
