package org.veilcard.conformance.uprove;

import static org.assertj.core.api.Assertions.assertThat;
import static org.veilcard.card.CardInfo.Route.POWERED_2048_RESPONSES;
import static org.veilcard.card.CardInfo.Route.POWERED_P256_RESPONSES;
import static org.veilcard.credentials.Scheme.UPROVE_2048;
import static org.veilcard.credentials.Scheme.UPROVE_P256;

import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.veilcard.card.Card;
import org.veilcard.card.wire.StatusWord;
import org.veilcard.conformance.fixture.Expect;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Scheme;
import org.veilcard.simulator.CardSpec;
import org.veilcard.simulator.Platform;
import org.veilcard.simulator.Quirk;
import org.veilcard.simulator.SimulatedCard;

/** The applet's routes for U-Prove, and what they cost. */
class JavaCardTest {
  private static final CardSpec PLAIN_CHIP = CardSpec.of(Platform.JAVA_CARD);
  private static final CredentialType TEXTS =
      CredentialType.parse("texts", "a:text,b:text,c:text,d:text,e:text");
  private static final String TEXT = "thirty-two bytes, that is 256 b.";
  private static final Map<String, String> VALUES =
      Map.of("a", TEXT, "b", TEXT, "c", TEXT, "d", TEXT, "e", TEXT);

  @Test
  void aChipWithoutCurvesSaysSoAndServesTheSubgroup() throws IOException {
    try (SimulatedCard chip = SimulatedCard.blank(PLAIN_CHIP.with(Quirk.NO_CURVES))) {
      Card card = personalise(chip);

      assertThat(card.info().schemes()).contains(UPROVE_2048).doesNotContain(UPROVE_P256);
      assertThat(Expect.refusal(StatusWord.UNSUPPORTED, () -> stock(card, UPROVE_P256)).nextStep())
          .contains("uprove-2048");
      assertThat(card.show(stock(card, UPROVE_2048)).attributes()).containsEntry("a", TEXT);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"UPROVE_P256", "UPROVE_2048"})
  void aChipThatRefusesTheCubeRingSendsPlainResponses(Scheme scheme) throws IOException {
    try (SimulatedCard chip = SimulatedCard.blank(PLAIN_CHIP.with(Quirk.NO_SPECIAL_MODULI))) {
      Card card = personalise(chip);
      Request request = stock(card, scheme);

      assertThat(card.info().routes())
          .doesNotContain(POWERED_P256_RESPONSES, POWERED_2048_RESPONSES);
      assertThat(card.show(request).prepared()).isFalse();
      Samples.prepare(card, request, 1);
      assertThat(card.show(request).prepared()).isTrue();
    }
  }

  @Test
  void showingsStayWithinTheirModelledTargets() throws IOException {
    try (SimulatedCard chip = SimulatedCard.blank(PLAIN_CHIP)) {
      chip.priceAs("j3r180", "424");
      Card card = personalise(chip);
      Request request = stock(card, UPROVE_P256);
      assertThat(card.info().routes()).contains(POWERED_P256_RESPONSES, POWERED_2048_RESPONSES);
      assertThat(modelledMs(card, request)).isLessThan(400);
      Samples.prepare(card, request, 1);
      Map<String, Long> counts = new TreeMap<>();
      chip.observe((function, term, count) -> counts.merge(term, count, Long::sum));

      assertThat(modelledMs(card, request)).isLessThan(110);
      assertThat(counts).containsEntry("rsa_public_2048", 8L).containsEntry("sha256_call", 2L);
      assertThat(counts.keySet()).noneMatch(term -> term.matches("ec_.*|rsa_private.*|.*_init"));
    }
  }

  @Test
  void theDeviceAndItsStatementsStayWithinTheirModelledTimes() throws IOException {
    try (SimulatedCard chip = SimulatedCard.blank(PLAIN_CHIP)) {
      chip.priceAs("j3r180", "424");
      Card card = personalise(chip);
      Issuer issuer = Samples.issuer(UPROVE_P256, TEXTS.deviceProtected());
      Samples.issue(card, issuer, VALUES, 4);
      Request request = issuer.request("a", "b");

      assertThat(modelledMs(card, request)).isLessThan(480);
      assertThat(modelledMs(card, request.pseudonym("library"))).isLessThan(770);
      assertThat(modelledMs(card, request.commit("c"))).isLessThan(1220);
      Samples.prepare(card, request, 1);
      assertThat(modelledMs(card, request)).isLessThan(125);
    }
  }

  private static double modelledMs(Card card, Request request) throws IOException {
    return card.show(request).transcript().timing().totalMs();
  }

  private static Card personalise(SimulatedCard chip) throws IOException {
    Card card = Card.connect(chip);
    card.personalise(Samples.PIN, Samples.ADMIN_PIN);
    card.verifyPin(Samples.PIN);
    return card;
  }

  /** Issues two tokens, and returns a request for two of their five attributes. */
  private static Request stock(Card card, Scheme scheme) throws IOException {
    Issuer issuer = Samples.issuer(scheme, TEXTS);
    Samples.issue(card, issuer, VALUES, 2);
    return issuer.request("a", "b");
  }
}
