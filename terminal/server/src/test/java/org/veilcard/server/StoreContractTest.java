package org.veilcard.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.veilcard.server.TestServer.json;

import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilcard.credentials.Json;
import org.veilcard.hosting.Postgres;
import org.veilcard.hosting.Sqlite;
import org.veilcard.server.format.Forms;

/** Two instances on one database, which is all that a restart leaves too. */
class StoreContractTest {
  @TempDir Path folder;

  static String codeOf(Invitation offer) {
    return Json.parse(Forms.ofLink(offer.link()).get("credential_offer"))
        .findValue("pre-authorized_code")
        .asText();
  }

  private ServerStore open(String kind, Duration ahead) {
    if (kind.equals("sqlite")) {
      return new ServerStore(
          Sqlite.open(folder.resolve("server.db")), Clock.offset(Clock.systemUTC(), ahead));
    }
    String url = System.getenv("VEILCARD_TEST_POSTGRES");
    TestServer.need(url != null, "PostgreSQL; run it under scripts/with-postgres.sh");
    String schema = "server_" + Integer.toHexString(folder.hashCode());
    Jdbi.create(Postgres.open(url))
        .useHandle(handle -> handle.execute("CREATE SCHEMA IF NOT EXISTS " + schema));
    return new ServerStore(
        Postgres.open(url + (url.contains("?") ? "&" : "?") + "currentSchema=" + schema),
        Clock.offset(Clock.systemUTC(), ahead));
  }

  private static CredentialService service(ServerStore store) {
    return new CredentialService(TestServer.CATALOGUE, store, () -> "https://id.example");
  }

  @ParameterizedTest
  @ValueSource(strings = {"sqlite", "postgres"})
  void ofManyRacersOnTwoInstancesOneRedeemsACode(String kind) throws Exception {
    try (ServerStore first = open(kind, Duration.ZERO);
        ServerStore second = open(kind, Duration.ZERO)) {
      Invitation offer =
          service(first)
              .offers()
              .create(json("{'issuer':'ride','values':{'zone':1},'tx_code':false}"));
      ExecutorService threads = Executors.newFixedThreadPool(8);
      List<Callable<Boolean>> racers =
          IntStream.range(0, 8)
              .<Callable<Boolean>>mapToObj(
                  i ->
                      () -> {
                        try {
                          return service(i % 2 == 0 ? first : second)
                              .deliveries()
                              .redeem(codeOf(offer), Optional.empty())
                              .has("access_token");
                        } catch (ProtocolError refused) {
                          return false;
                        }
                      })
              .toList();
      List<Boolean> won = new ArrayList<>();
      for (Future<Boolean> each : threads.invokeAll(racers)) {
        won.add(each.get());
      }
      threads.shutdown();
      assertThat(won).containsOnlyOnce(true);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"sqlite", "postgres"})
  void wrongTransactionCodesAddUpAcrossInstancesAndLockTheOffer(String kind) {
    try (ServerStore first = open(kind, Duration.ZERO);
        ServerStore second = open(kind, Duration.ZERO)) {
      Invitation offer = service(first).offers().create(json(TestServer.RIDES));
      for (int tries = 1; tries <= 5; tries++) {
        Deliveries offers = service(tries % 2 == 0 ? first : second).deliveries();
        assertThatThrownBy(() -> offers.redeem(codeOf(offer), Optional.of("wrong")))
            .hasMessageContaining(tries < 5 ? "Tries left: " + (5 - tries) : "too often");
      }
      assertThatThrownBy(
              () -> service(first).deliveries().redeem(codeOf(offer), offer.transactionCode()))
          .isInstanceOf(ProtocolError.class);
      assertThat(service(second).offers().find(offer.id()).orElseThrow().status())
          .isEqualTo(InvitationStatus.LOCKED);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"sqlite", "postgres"})
  void codesAndRequestsExpireButSpentTokensNever(String kind) {
    try (ServerStore now = open(kind, Duration.ZERO);
        ServerStore later = open(kind, Duration.ofMinutes(11))) {
      Invitation offer = service(now).offers().create(json(TestServer.RIDES));
      Invitation request =
          service(now).requests().create(json("{'credentials':[{'issuer':'ride'}]}"));
      Invitation abandoned = service(now).offers().create(json(TestServer.RIDES));
      service(now).deliveries().redeem(codeOf(abandoned), abandoned.transactionCode());
      assertThat(service(later).offers().find(abandoned.id()).orElseThrow().status())
          .isEqualTo(InvitationStatus.FAILED);
      now.putIfAbsent("token-1", "spent", Instant.MAX);
      now.putIfAbsent("turn-1", "dead", now.now().plusSeconds(20));

      assertThatThrownBy(
              () -> service(later).deliveries().redeem(codeOf(offer), offer.transactionCode()))
          .hasMessageContaining("has expired");
      assertThatThrownBy(
              () -> service(later).requests().decline(Forms.ofLink(request.link()).get("state")))
          .hasMessageContaining("has expired");
      assertThat(service(later).requests().find(request.id()).orElseThrow().status())
          .isEqualTo(InvitationStatus.EXPIRED);
      assertThat(later.putIfAbsent("turn-1", "mine", Instant.MAX)).isEmpty();
      later.sweep();
      assertThat(later.putIfAbsent("token-1", "again", Instant.MAX)).contains("spent");
      assertThat(now.take(Codes.key("code", codeOf(offer)))).as("swept").isEmpty();
    }
  }
}
