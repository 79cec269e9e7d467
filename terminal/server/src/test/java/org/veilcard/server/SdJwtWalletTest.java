package org.veilcard.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.veilcard.server.TestServer.json;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilcard.card.Batch;
import org.veilcard.card.Card;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Progress;
import org.veilcard.credentials.Scheme;
import org.veilcard.simulator.CardSpec;
import org.veilcard.simulator.Platform;
import org.veilcard.simulator.SimulatedCard;

/** What is particular to batches of documents, whose size and issuer can vary. */
class SdJwtWalletTest {
  private static final CredentialType TYPE = CredentialType.parse("id", "name:text,title:text");

  private final Issuer issuer = Issuer.generate(Scheme.SD_JWT, TYPE, Progress.NONE);
  private TestServer server;
  private TestHolder holder;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    server = new TestServer(new Catalogue().issue(issuer), folder);
    holder = new TestHolder();
  }

  @AfterEach
  void stop() {
    server.close();
  }

  @Test
  void anotherIssuersTypeOfTheSameNameIsNotShown() throws IOException {
    holder.card().issue(Issuer.generate(Scheme.SD_JWT, TYPE, Progress.NONE), values("Elsewhere"));
    assertThatThrownBy(() -> holder.present(server.ask("id", "name")))
        .hasMessageContaining("holds nothing");

    holder.accept(offer("Here"));
    assertThat(holder.present(server.ask("id", "name")).told()).contains("name = Here");
  }

  /** The steps are shorter than the difference between the issuer's two names, and span a page. */
  @ParameterizedTest
  @ValueSource(ints = {1, 25, 50, 75, 100})
  void batchesFromADeskAndFromAServerAddUp(int length) throws IOException {
    String name = "n".repeat(length);
    holder.card().issue(issuer, values(name), Batch.of(2), progress -> {});
    holder.accept(offer(name));
    assertThat(holder.card().list().value().get(0).tokens()).isEqualTo(5);
  }

  @Test
  void aCardThatFillsUpKeepsWhatFits() throws IOException {
    SimulatedCard small = SimulatedCard.blank(CardSpec.of(Platform.JAVA_CARD).withPoolPages(32));
    Card.connect(small).personalise("1234", "567890");
    holder = new TestHolder(holder.wallet, small);
    Invitation offer = offer("n".repeat(128));
    holder.code = offer.transactionCode().orElseThrow();
    int stored = holder.wallet.accept(offer.link(), holder, 10).get("id");
    assertThat(stored).isBetween(1, 9).isEqualTo(holder.card().list().value().get(0).tokens());
    assertThat(server.result(offer)).isEqualTo(json("{'status':'stored'}"));

    assertThatThrownBy(() -> holder.accept(offer("n".repeat(128))))
        .hasMessageContaining("First remove");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "'values':{'name':1.50}|not a whole number",
        "'values':{'name':'A','title':'B'},'tokens':51|1 to 50",
        "'values':{'name':'A','title':'B'},'tokens':0|1 to 50"
      })
  void anOrderIsNeverSilentlyChanged(String fields, String reason) {
    assertThatThrownBy(() -> server.offer("{'issuer':'id'," + fields + "}"))
        .hasMessageContaining(reason);
  }

  @Test
  void aLinkThatIsCutShortSaysSo() {
    assertThatThrownBy(
            () ->
                holder.wallet.accept(
                    "openid-credential-offer://?credential_offer=%7B%22cred", holder, 1))
        .hasMessageContaining("cut short");
  }

  private Invitation offer(String name) {
    return server.offer("{'issuer':'id','values':{'name':'%s','title':'%1$s'}}".formatted(name));
  }

  private static Map<String, Object> values(String name) {
    return Map.of("name", name, "title", name);
  }
}
