package org.veilcard.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.Scheme;
import org.veilcard.server.http.CredentialServer;
import org.veilcard.server.http.ServerSettings;

/** A server on loopback, with a type in each scheme. */
final class TestServer implements AutoCloseable {
  static final String KEY = "a key for the tests alone";

  static final Catalogue CATALOGUE =
      new Catalogue()
          .issue(
              Issuer.demo(
                  Scheme.SD_JWT,
                  CredentialType.parse(
                      "id", "name:text,born:date:pin,address.town:text,lands.0:text,lands.1:text")))
          .issue(
              Issuer.demo(
                  Scheme.BBS, CredentialType.parse("badge", "name:text,level:int,secret:bool")))
          .issue(Issuer.demo(Scheme.UPROVE_P256, CredentialType.parse("ride", "zone:int")))
          .issue(
              Issuer.demo(
                  Scheme.IDEMIX_1024, CredentialType.parse("licence", "name:text,born:date")))
          .issue(
              Issuer.demo(
                  Scheme.IDEMIX_1024, CredentialType.parse("club", "name:text").revocable()));

  static final String ID =
      "{'issuer':'id','values':{'name':'<b>Zoë</b>','born':'1990-01-31','address':{'town':'Delft'},'lands':['NL','PT']}}";
  static final String RIDES = "{'issuer':'ride','values':{'zone':2},'tokens':3}";

  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  final ServerStore store;
  final CredentialServer server;

  TestServer(ServerStore store, ServerSettings settings) {
    this.store = store;
    server = new CredentialServer(CATALOGUE, store, settings);
  }

  TestServer(Path folder) {
    this(CATALOGUE, folder);
  }

  TestServer(Catalogue catalogue, Path folder) {
    store = ServerStore.sqlite(folder.resolve("server.db"));
    server = new CredentialServer(catalogue, store, ServerSettings.loopback(0, KEY));
  }

  /** Reads JSON that is written with single quotes. */
  static JsonNode json(String text) {
    return Json.parse(text.replace('\'', '"'));
  }

  /** Skips a test for want of something, unless VEILCARD_FULL=1 demands it. */
  static void need(boolean present, String what) {
    assumeTrue(present || "1".equals(System.getenv("VEILCARD_FULL")), "This needs " + what);
    assertThat(present).as("VEILCARD_FULL=1 needs " + what).isTrue();
  }

  Invitation offer(String order) {
    return server.service().offers().create(json(order));
  }

  Invitation ask(String type, String... disclosed) {
    String names =
        Stream.of(disclosed).map(name -> "'" + name + "'").collect(Collectors.joining(","));
    return request("{'credentials':[{'issuer':'" + type + "','disclose':[" + names + "]}]}");
  }

  Invitation request(String policy) {
    return server.service().requests().create(json(policy));
  }

  JsonNode result(Invitation made) {
    return server
        .service()
        .offers()
        .find(made.id())
        .or(() -> server.service().requests().find(made.id()))
        .orElseThrow()
        .result();
  }

  /** Sends a GET, or a POST if there is a body. Headers come in pairs. */
  HttpResponse<String> send(String path, String body, String... headers)
      throws IOException, InterruptedException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(server.ownAddress().resolve(path))
            .header(
                "Content-Type",
                body.startsWith("{") ? "application/json" : "application/x-www-form-urlencoded");
    for (int i = 0; i < headers.length; i += 2) {
      request.header(headers[i], headers[i + 1]);
    }
    return HTTP.send(
        (body.isEmpty() ? request : request.POST(HttpRequest.BodyPublishers.ofString(body)))
            .build(),
        HttpResponse.BodyHandlers.ofString());
  }

  @Override
  public void close() {
    server.close();
    store.close();
  }
}
