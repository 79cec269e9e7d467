package org.veilcard.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilcard.card.Card;
import org.veilcard.card.CardStatus;
import org.veilcard.card.Showing;
import org.veilcard.card.StoredCredential;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Scheme;

/**
 * Card files that version 0.1.0 wrote. Each card has a pass and three rides, with one showing of
 * each prepared. It has logged one showing, and has had one wrong try at its admin PIN.
 */
class ReleasedCardFileTest {
  private static final int FORMAT_OFFSET = 9;
  private static final Issuer PASS =
      Issuer.demo(Scheme.IDEMIX_1024, CredentialType.parse("pass", "zone:int,name:text"));
  private static final Issuer RIDES =
      Issuer.demo(Scheme.UPROVE_P256, CredentialType.parse("rides", "zone:int"));

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"released-javacard.card, JAVA_CARD", "released-multos.card, MULTOS"})
  void opensWholeAndTakesTheNewFormatWithItsFirstWrite(String name, Platform platform)
      throws IOException {
    Path file = folder.resolve(name);
    try (InputStream stored = ReleasedCardFileTest.class.getResourceAsStream(name)) {
      Files.copy(stored, file);
    }
    byte[] released = Files.readAllBytes(file);
    assertThat(released[FORMAT_OFFSET]).isOne();

    try (SimulatedCard simulated = SimulatedCard.open(file)) {
      assertThat(simulated.platform()).isEqualTo(platform);
      assertThat(simulated.spec().profile()).isEqualTo(Profile.FULL);
      assertThat(file).hasBinaryContent(released);

      Card card = asUser(simulated);
      CardStatus status = card.status().value();
      assertThat(status.adminTries()).isEqualTo(4);
      assertThat(status.logOn()).isTrue();
      assertThat(card.log().value()).hasSize(1);
      assertThat(card.list().value()).map(StoredCredential::tokens).containsExactly(0, 3);
      assertShowsZone(card, PASS, 2, true);
    }
    assertThat(Files.readAllBytes(file)[FORMAT_OFFSET]).isEqualTo((byte) CardImage.VERSION);

    try (SimulatedCard simulated = SimulatedCard.open(file)) {
      Card card = asUser(simulated);
      assertShowsZone(card, PASS, 2, false);
      assertShowsZone(card, RIDES, 3, true);
      assertShowsZone(card, RIDES, 3, false);
      assertThat(card.show(PASS.request("name")).attributes()).isEqualTo(Map.of("name", "Sample"));
      card.verifyAdminPin("12345678");
    }
  }

  private static Card asUser(SimulatedCard simulated) throws IOException {
    Card card = Card.connect(simulated);
    card.verifyPin("1234");
    return card;
  }

  private static void assertShowsZone(Card card, Issuer issuer, long zone, boolean prepared)
      throws IOException {
    Showing showing = card.show(issuer.request("zone"));
    assertThat(showing.prepared()).isEqualTo(prepared);
    assertThat(showing.attributes()).isEqualTo(Map.of("zone", zone));
  }
}
