package org.veilcard.conformance.sdjwt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilcard.card.Batch;
import org.veilcard.card.Card;
import org.veilcard.card.DeskKeys;
import org.veilcard.card.GateKeys;
import org.veilcard.card.HolderCode;
import org.veilcard.card.Operator;
import org.veilcard.card.Showing;
import org.veilcard.card.StoredCredential;
import org.veilcard.card.Transport;
import org.veilcard.card.sdjwt.DocumentStore;
import org.veilcard.card.spi.IssuanceCommands;
import org.veilcard.card.wire.Commands;
import org.veilcard.card.wire.FieldWriter;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.StatusWord;
import org.veilcard.card.wire.WireCommand;
import org.veilcard.conformance.fixture.Expect;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.TypeDefinition;
import org.veilcard.credentials.Verifier;
import org.veilcard.credentials.sdjwt.SdJwtToken;
import org.veilcard.simulator.CardSpec;
import org.veilcard.simulator.Platform;
import org.veilcard.simulator.Profile;
import org.veilcard.simulator.Quirk;
import org.veilcard.simulator.SimulatedCard;

class SdJwtCardTest {
  private static final CredentialType ID =
      CredentialType.parse(
          "id",
          "name:text,born:date:pin,address.town:text,address.floor:int,lands.0:text,lands.1:text,adult:bool");
  private static final Map<String, Object> VALUES =
      Map.of(
          "name",
          "Zoë \"Z\"",
          "born",
          "1990-01-31",
          "address.town",
          "Delft",
          "address.floor",
          3,
          "lands.0",
          "NL",
          "lands.1",
          "PT",
          "adult",
          true);
  private static final Issuer ISSUER = Issuer.demo(Scheme.SD_JWT, ID);
  private static final byte[] TYPE_ID = ISSUER.publicHalf().definition().typeId();

  private SimulatedCard simulated;

  @BeforeEach
  void issueThree() throws IOException {
    simulated = walletCard();
    asUser(simulated).issue(ISSUER, VALUES, Batch.of(3), progress -> {});
  }

  @Test
  void disclosesNestedClaimsAndElementsAndNoOthers() throws IOException {
    Showing showing =
        Card.connect(simulated).show(ISSUER.request("address.floor", "lands.1", "adult"));

    assertThat(showing.attributes())
        .isEqualTo(Map.of("address.floor", 3L, "lands.1", "PT", "adult", true));
    assertThat(presentation(showing).split("~"))
        .as("the JWT, three disclosures and the binding")
        .hasSize(5);
    assertThat(
            Verifier.verifySaved(ISSUER.publicHalf(), Proof.fromJson(showing.proof().toJson()))
                .attributes())
        .isEqualTo(showing.attributes());
  }

  @Test
  void eachCredentialIsShownOnceAndSharesNoKeyOrSaltWithAnother() throws IOException {
    Card card = asUser(simulated);
    List<String> parts = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      SdJwtToken shown = SdJwtToken.parse(presentation(card.show(ISSUER.request("name", "born"))));
      parts.addAll(List.of(shown.toString().split("~")));
      parts.add(shown.signedClaims().at("/cnf/jwk/x").asText());
      shown.signedClaims().get("_sd").forEach(digest -> parts.add(digest.asText()));
    }
    assertThat(parts).doesNotHaveDuplicates();
    assertThatThrownBy(() -> card.show(ISSUER.request())).hasMessageContaining("no token left");
  }

  @Test
  void theCardGuardsAClaimWhateverTheTerminalThinks() throws IOException {
    DocumentStore stranger = new DocumentStore(Card.connect(simulated).session());
    assertThatThrownBy(() -> stranger.present(TYPE_ID, Set.of(0, 1), "a", "n"))
        .hasMessageContaining("user PIN");
    assertThatThrownBy(() -> stranger.read(TYPE_ID)).hasMessageContaining("user PIN");
    assertThatThrownBy(() -> stranger.newKey("a", "n")).hasMessageContaining("user PIN");

    Card holder = asUser(simulated);
    StoredCredential held = holder.list().value().get(0);
    assertThat(held.tokens()).as("a refusal spends nothing").isEqualTo(3);
    assertThat(holder.values(held).value())
        .containsEntry("born", "1990-01-31")
        .containsEntry("address.floor", 3L)
        .hasSize(7);
  }

  @Test
  void aKeySignsForTheTerminalOnlyOnceAndOnlyBeforeItHasACredential() throws IOException {
    Card card = asUser(simulated);
    WireCommand sign = Instruction.DOCUMENT.with(1, new byte[32]);
    new DocumentStore(card.session()).newKey("a", "n");
    Expect.status(StatusWord.WRONG_STATE, card, sign);

    card.session().call(Instruction.DOCUMENT.with(0));
    card.show(ISSUER.request());
    Expect.status(StatusWord.WRONG_STATE, card, sign);
  }

  @Test
  void aTokenCannotBeMadeToReadIntoItsNeighbour() throws IOException {
    Card card = asUser(simulated);
    TypeDefinition type =
        TypeDefinition.ofDocument(
            Scheme.SD_JWT, "forged", Set.of(), "forged", List.of(new byte[1]));
    byte[] handle = new DocumentStore(card.session()).newKey("a", "n").handle();
    IssuanceCommands issuance = new IssuanceCommands(card.session(), type, List.of(new byte[1]));
    issuance.load(issuance.begin(1), List.of(new byte[8]));
    for (int token = 0; token < 2; token++) {
      // One page has room for 222 bytes of text, and this claims 223.
      issuance.step(
          1, Arrays.copyOf(new FieldWriter().bytes(handle).number(223, 2).toBytes(), 256));
    }
    Expect.status(StatusWord.MALFORMED, card, Instruction.DOCUMENT.with(2, type.typeId()));
  }

  @Test
  void equalValuesAddUpAndNewOnesReplace() throws IOException {
    Card card = asUser(simulated);
    card.issue(ISSUER, VALUES);
    assertThat(card.list().value().get(0).tokens()).isEqualTo(4);

    Map<String, Object> moved = new HashMap<>(VALUES);
    moved.put("address.town", "Porto");
    card.issue(ISSUER, moved);
    assertThat(card.list().value().get(0).tokens()).isOne();
    assertThat(card.show(ISSUER.request("address.town")).attributes()).containsValue("Porto");
  }

  @Test
  void aPowerCutAnywhereLeavesWholeCredentialsAndTheBatchCanBeFinished() throws IOException {
    for (int writes = 1; ; writes += 3) {
      SimulatedCard copy = simulated.copy();
      Card card = asUser(copy);
      Batch batch = Batch.of(2);
      copy.cutPowerAfter(writes);
      try {
        card.issue(ISSUER, VALUES, batch, progress -> {});
        assertThat(writes).isGreaterThan(20);
        return;
      } catch (IOException cut) {
        copy.reset();
      }
      Card again = asUser(copy);
      again.issue(ISSUER, VALUES, batch, progress -> {});
      assertThat(again.list().value().get(0).tokens()).isEqualTo(5);
      assertThat(again.show(ISSUER.request("name")).attributes()).hasSize(1);
    }
  }

  @Test
  void takesSixtyFourClaimsOverShortApdus() throws IOException {
    List<String> names = IntStream.range(0, 64).mapToObj(i -> "claim" + i).toList();
    Issuer large =
        Issuer.demo(
            Scheme.SD_JWT,
            CredentialType.parse("large", String.join(":text,", names) + ":text:pin"));
    Map<String, Object> values =
        names.stream().collect(Collectors.toMap(name -> name, name -> name.repeat(3)));
    SimulatedCard plain = walletCard(Quirk.T0);
    asUser(plain).issue(large, values);

    assertThatThrownBy(() -> Card.connect(plain).show(large.request("claim63")))
        .hasMessageContaining("user PIN");
    assertThat(asUser(plain).show(Request.of(large.publicHalf(), names)).attributes())
        .isEqualTo(values);
  }

  @Test
  void gatesNeverTakeItAndNothingCanBePrepared(@TempDir Path operator) throws IOException {
    Operator.create(operator);
    SimulatedCard rider =
        SimulatedCard.blank(CardSpec.of(Platform.JAVA_CARD).withProfile(Profile.WALLET));
    DeskKeys desk = DeskKeys.read(operator.resolve("desk.json"));
    Card card = Card.connect(rider);
    card.personalise("1234", "567890", desk, HolderCode.generate());
    card.openDesk(desk);
    card.verifyPin("1234");
    card.issue(ISSUER, VALUES, Batch.of(2), progress -> {});
    assertThat(card.show(ISSUER.request("name", "born")).attributes()).hasSize(2);
    assertThatThrownBy(() -> card.prepare(ISSUER.request(), 1, progress -> {}))
        .hasMessageContaining("no prepared showings");
    Expect.status(StatusWord.UNSUPPORTED, card, Commands.prepare(TYPE_ID, 0));

    card.openGate(GateKeys.read(operator.resolve("gate.json")));
    assertThatThrownBy(() -> card.show(ISSUER.request()))
        .hasMessageContaining("no credential of this type");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "iss:text",
        "a:int,a.b:int",
        "a.b:int,a:int",
        "a.1:int",
        "a.0:int,a.b:int",
        "a._sd:int"
      })
  void refusesNamesThatAreReservedOrCannotNest(String attributes) {
    assertThatThrownBy(() -> Issuer.demo(Scheme.SD_JWT, CredentialType.parse("id", attributes)))
        .hasMessageMatching("SD-JWT reserves .*|The claim .* does not fit .*");
  }

  private static String presentation(Showing showing) {
    return showing.proof().onlyEntry().get("presentation").asText();
  }

  private static SimulatedCard walletCard(Quirk... quirks) throws IOException {
    SimulatedCard card =
        SimulatedCard.blank(
            CardSpec.of(Platform.JAVA_CARD).withProfile(Profile.WALLET).with(quirks));
    Card.connect(card).personalise("1234", "567890");
    return card;
  }

  private static Card asUser(Transport transport) throws IOException {
    Card card = Card.connect(transport);
    card.verifyPin("1234");
    return card;
  }
}
