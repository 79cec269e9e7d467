package org.veilcard.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.veilcard.server.TestServer.json;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilcard.card.Card;
import org.veilcard.credentials.IssuanceMessage;
import org.veilcard.credentials.Json;
import org.veilcard.server.format.Candidate;
import org.veilcard.server.wallet.WalletUser;

/** Our wallet against our server. */
class WalletFlowTest {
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

  @Test
  void anSdJwtIsIssuedInABatchAndShowsOnlyWhatTheHolderAgreedTo() throws IOException {
    Invitation offer = server.offer(TestServer.ID);
    assertThat(holder.accept(offer)).isEqualTo(Map.of("id", 3));
    assertThat(server.result(offer)).isEqualTo(json("{'status':'stored'}"));

    Invitation request = server.ask("id", "born", "lands.1");
    assertThat(holder.present(request).told())
        .contains("born = 1990-01-31", "lands.1 = PT")
        .noneMatch(line -> line.contains("Delft"));
    assertThat(server.result(request))
        .isEqualTo(json("{'status':'verified','attributes':{'born':'1990-01-31','lands.1':'PT'}}"));
    assertThat(
            holder
                .card()
                .show(TestServer.CATALOGUE.trusted("id").request("address.town"))
                .attributes())
        .containsValue("Delft");
  }

  @Test
  void bbsTravelsAsAJsonWebProof() throws IOException {
    holder.accept(
        server.offer("{'issuer':'badge','values':{'name':'Ada','level':0,'secret':true}}"));
    Invitation request = server.ask("badge", "name", "level");
    assertThat(request.link()).contains("veilcard%2Bjwp");
    holder.present(request);
    assertThat(server.result(request).get("attributes"))
        .isEqualTo(json("{'name':'Ada','level':0}"));
  }

  @Test
  void idemixIsIssuedOnAShowingAndProvesRicherThings() throws IOException {
    holder.accept(
        server.offer(
            "{'issuer':'licence','values':{'name':'Ada','born':'1990-01-31'},'tx_code':false}"));
    Invitation joining =
        server.offer(
            "{'issuer':'club','values':{},'carry':{'name':'name'},'after':{'credentials':[{'issuer':'licence'}],'where':['born<2008-12-25']}}");
    holder.accept(joining);
    assertThat(holder.asked).contains("that licence.born < 2008-12-25");
    assertThat(server.result(joining).get("reference").asText()).startsWith("offer-");

    Invitation request =
        server.request(
            "{'credentials':[{'issuer':'club','disclose':['name']}],'pseudonym':'127.0.0.1/gym'}");
    holder.present(request);
    assertThat(server.result(request).at("/attributes/name").asText()).isEqualTo("Ada");
    assertThat(Json.texts(server.result(request), "proved")).contains("club is not revoked");
  }

  @Test
  void aCardPulledAwayKeepsItsTokensAndARenewedOfferBringsOnlyTheRest() throws IOException {
    Invitation offer = server.offer(TestServer.RIDES);
    WalletUser hasty =
        new WalletUser() {
          @Override
          public Card card() throws IOException {
            return holder.card();
          }

          @Override
          public boolean agrees(String question, List<String> details) {
            return true;
          }

          @Override
          public String transactionCode() {
            return offer.transactionCode().orElseThrow();
          }

          @Override
          public void stored() {
            holder.simulated.pull();
          }
        };
    assertThatThrownBy(() -> holder.wallet.accept(offer.link(), hasty, 1))
        .isInstanceOf(IOException.class)
        .hasMessageContaining("to renew the offer");
    assertThat(server.result(offer).get("status").asText()).isEqualTo("failed");

    holder.simulated.reset();
    Invitation renewed = server.server.service().offers().renew(offer.id()).orElseThrow();
    assertThat(holder.accept(renewed)).isEqualTo(Map.of("ride", 2));
    assertThat(server.result(renewed).get("status").asText()).isEqualTo("stored");
  }

  @Test
  void aRenewalWithdrawsEveryEarlierLinkAndAccessToken() {
    Offers offers = server.server.service().offers();
    Deliveries deliveries = server.server.service().deliveries();
    Invitation first = server.offer(TestServer.RIDES);
    String token =
        deliveries
            .redeem(StoreContractTest.codeOf(first), first.transactionCode())
            .get("access_token")
            .asText();
    assertThatThrownBy(() -> deliveries.notified(token, json("{'event':'typo'}")))
        .hasMessageContaining("unknown");
    deliveries.notified(token, json("{'event':'credential_accepted'}"));
    assertThat(server.result(first)).isEqualTo(json("{'status':'redeemed'}"));

    Invitation second = offers.renew(first.id()).orElseThrow();
    assertThat(offers.renew(first.id())).isPresent();
    assertThatThrownBy(() -> deliveries.converse(token)).hasMessageContaining("access token");
    assertThat(server.result(second)).isEqualTo(json("{'status':'withdrawn'}"));
    assertThatThrownBy(() -> holder.accept(second)).hasMessageContaining("already used");
  }

  @Test
  void aChangedLinkGetsNeitherTheCodeNorAMisleadingConsent() throws IOException {
    Invitation offer = server.offer(TestServer.ID);
    String diverted =
        offer
            .link()
            .replace(
                "%22tx_code%22",
                "%22authorization_server%22%3A%22http%3A%2F%2F127.0.0.1%3A"
                    + server.server.ownAddress().getPort()
                    + "%2Fthief%22%2C%22tx_code%22");
    assertThatThrownBy(() -> holder.wallet.accept(diverted, holder, 1))
        .hasMessageContaining("not the issuer's");
    holder.accept(offer);
    holder.accept(server.offer(TestServer.ID));
    assertThat(holder.asked)
        .filteredOn(line -> line.contains("in place of the one on the card"))
        .hasSize(1);

    Card card = holder.card();
    assertThat(
            Candidate.explain(
                TestServer.CATALOGUE.trusted("id").request("born"), card, card.list().value()))
        .isEmpty();
    assertThatThrownBy(
            () -> server.request("{'credentials':[{'issuer':'club'}],'pseudonym':'shop.invalid'}"))
        .hasMessageContaining("but not for 'shop.invalid'");
  }

  @Test
  void aCopiedTokenIsRefused() throws IOException {
    holder.accept(server.offer(TestServer.RIDES));
    TestHolder copy = new TestHolder(holder.wallet, holder.simulated.copy());
    holder.present(server.ask("ride", "zone"));
    Invitation second = server.ask("ride", "zone");

    assertThatThrownBy(() -> copy.present(second)).hasMessageContaining("accepted before");
    assertThat(server.result(second).get("status").asText()).isEqualTo("refused");
  }

  @Test
  void sayingNoSpendsAndTellsNothing() throws IOException {
    Invitation offer = server.offer(TestServer.ID);
    holder.agrees = false;
    assertThatThrownBy(() -> holder.accept(offer)).hasMessageContaining("declined");
    holder.agrees = true;
    holder.accept(offer);

    Invitation lacking = server.ask("badge");
    assertThatThrownBy(() -> holder.present(lacking)).hasMessageContaining("holds nothing");
    assertThat(server.result(lacking)).isEqualTo(json("{'status':'waiting'}"));
    Invitation request = server.ask("id", "name");
    holder.agrees = false;
    assertThatThrownBy(() -> holder.present(request)).hasMessageContaining("declined");
    assertThat(server.result(request)).isEqualTo(json("{'status':'waiting'}"));
    assertThat(holder.card().list().value().get(0).tokens()).isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "id|" + TestServer.ID,
        "ride|" + TestServer.RIDES,
        "badge|{'issuer':'badge','values':{'name':'A','level':1,'secret':true}}"
      })
  void aPresentationForOneNonceIsRefusedUnderAnother(String type, String order) throws IOException {
    holder.accept(server.offer(order));
    Invitation request = server.ask(type);
    String link = request.link().replaceFirst("nonce=[0-9a-f]+", "nonce=another");

    assertThatThrownBy(() -> holder.wallet.present(link, holder)).hasMessageContaining("nonce");
    assertThat(server.result(request).get("status").asText()).isEqualTo("refused");
    assertThatThrownBy(() -> holder.present(request)).hasMessageContaining("already answered");
  }

  @Test
  void theWalletRefusesPlainHttpAndABorrowedNameBeforeItConnects() {
    String elsewhere = server.ask("id").link().replace("127.0.0.1", "verifier.invalid");
    assertThatThrownBy(() -> holder.wallet.present(elsewhere, holder))
        .hasMessageContaining("only over https");
    String offered = server.offer(TestServer.ID).link().replace("127.0.0.1", "127.0.0.1.invalid");
    assertThatThrownBy(() -> holder.wallet.accept(offered, holder, 1))
        .hasMessageContaining("only over https");
    String borrowed =
        server
            .ask("id")
            .link()
            .replaceFirst("client_id=[^&]*", "client_id=x509_san_dns%3Abank.invalid");
    assertThatThrownBy(() -> holder.wallet.present(borrowed, holder))
        .hasMessageContaining("but the answer would go to");
  }

  @Test
  @Tag("exhaustive")
  void aWalletThatStallsInItsTurnHoldsUpNobodyForLong() throws IOException {
    Deliveries offers = server.server.service().deliveries();
    Invitation stalled = server.offer(TestServer.RIDES);
    try (Dialogue dialogue =
        offers.converse(
            offers
                .redeem(StoreContractTest.codeOf(stalled), stalled.transactionCode())
                .get("access_token")
                .asText())) {
      dialogue.answer(new IssuanceMessage("begin", Json.object()).toJson());
      dialogue.answer(new IssuanceMessage("offer", Json.object()).toJson());

      assertThat(holder.accept(server.offer(TestServer.RIDES))).isEqualTo(Map.of("ride", 3));
      String late = new IssuanceMessage("sign", Json.object().put("c", "01".repeat(32))).toJson();
      assertThatThrownBy(() -> dialogue.answer(late)).hasMessageContaining("expired");
    }
  }
}
