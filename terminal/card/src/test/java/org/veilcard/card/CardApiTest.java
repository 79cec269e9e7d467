package org.veilcard.card;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.veilcard.credentials.Scheme.IDEMIX_1024;
import static org.veilcard.credentials.Scheme.IDEMIX_2048;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.Scheme;

/** What the terminal makes of cards that no simulator imitates. */
class CardApiTest {
  private static final CredentialType TYPE = CredentialType.parse("pass", "zone:int");

  @Test
  void aCardWithoutTheApplicationIsNamed() {
    CardRefusedException refusal = refusal(() -> Card.connect(new ScriptedCard(false, "6A82")));
    assertThat(refusal.reason()).isEqualTo(CardRefusedException.Reason.NO_APPLICATION);
    assertThat(refusal.statusWord()).isEqualTo(0x6A82);
    assertThat(refusal).hasMessage("The card has no Veilcard application. " + refusal.nextStep());
  }

  @Test
  void aLaterProtocolIsRefusedButUnknownBitsAndBytesAreNot() throws IOException {
    assertThat(
            refusal(
                () -> Card.connect(new ScriptedCard(false, ScriptedCard.selected("020101030E00")))))
        .hasMessageContaining("version 2");
    CardInfo info = Card.connect(new ScriptedCard(false, "6F0AA508010701C20280C5559000")).info();
    assertThat(info)
        .isEqualTo(
            new CardInfo(
                "platform 7",
                CardInfo.State.OPEN,
                Set.of(IDEMIX_2048),
                Set.of(CardInfo.Feature.PREPARED_SHOWINGS),
                Set.of(CardInfo.Route.SECRET_EXPONENTS_UNPROTECTED),
                Set.of(CardInfo.ProofKind.COMPOUND, CardInfo.ProofKind.INEQUALITIES)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"9000", "6F0C840AF05645494C43415244019000", "6F7F9000"})
  void asksForTheDescriptionWhenSelectLacksIt(String selected) throws IOException {
    ScriptedCard card = new ScriptedCard(false, selected, "010201030E009000");
    CardInfo info = Card.connect(card).info();
    assertThat(info.platform()).isEqualTo("MULTOS");
    assertThat(info.proofs()).isEmpty();
    assertThat(card.commands).endsWith("80CA0000010000");
  }

  @ParameterizedTest
  @CsvSource({
    "0B,UPROVE_P256,Use uprove-2048 instead.",
    "03,UPROVE_P256,Use idemix-2048 instead.",
    "01,IDEMIX_2048,Use idemix-1024 instead.",
    "00,IDEMIX_1024,It supports no scheme at all; use another card."
  })
  void aMissingSchemeComesWithOneToUseInstead(String schemes, Scheme wanted, String nextStep)
      throws IOException {
    ScriptedCard transport =
        new ScriptedCard(false, ScriptedCard.selected("010101" + schemes + "0E00"));
    Card card = Card.connect(transport);
    assertThat(refusal(() -> card.issue(Issuer.demo(wanted, TYPE), Map.of("zone", 1))).nextStep())
        .isEqualTo(nextStep);
    assertThat(transport.commands).hasSize(1);
  }

  @Test
  void badInputIsRefusedBeforeAnythingIsSent() throws IOException {
    ScriptedCard transport = new ScriptedCard(false, ScriptedCard.OPEN);
    Card card = Card.connect(transport);
    Issuer issuer = Issuer.demo(IDEMIX_1024, TYPE);
    List<ThrowingCallable> calls =
        List.of(
            () -> card.verifyPin("123"),
            () -> card.verifyPin("123456789"),
            () -> card.verifyPin("1234\n"),
            () -> card.verifyPin("١٢٣٤"),
            () -> card.changePin("1234", "abcd"),
            () -> card.remove("pass"),
            () -> card.prepare(issuer.request(), 0, step -> {}),
            () -> card.issue(issuer, Map.of("zone", 1), Batch.of(2), step -> {}),
            () -> Batch.of(0));
    assertThat(calls)
        .allSatisfy(call -> assertThatThrownBy(call).isInstanceOf(BadInputException.class));
    assertThat(transport.commands).hasSize(1);
  }

  @Test
  void aWrongPinCarriesTheTriesLeft() throws IOException {
    Card card = Card.connect(new ScriptedCard(false, ScriptedCard.OPEN, "63C1", "63C0"));
    WrongPinException wrong =
        catchThrowableOfType(WrongPinException.class, () -> card.verifyPin("1234"));
    assertThat(wrong.triesLeft()).isEqualTo(1);
    assertThat(wrong).hasMessageStartingWith("Wrong user PIN; 1 try is left.");
    assertThat(refusal(() -> card.unblock("1234", "5678")))
        .hasMessageStartingWith("Wrong admin PIN; it is now blocked.");
  }

  @ParameterizedTest
  @CsvSource({
    "6F00,unexpected status 6F00",
    "6581,chip failed",
    "00009000,status is cut short",
    "000000000000000000000000000000" + "9000,status is too long"
  })
  void aBrokenCardIsAFaultAndNotARefusal(String response, String message) throws IOException {
    Card card = Card.connect(new ScriptedCard(false, ScriptedCard.OPEN, response));
    assertThatThrownBy(card::status)
        .isInstanceOf(CardFaultException.class)
        .hasMessageContaining(message);
  }

  @Test
  void aCardThatMakesUpItsProofIsRefused() throws IOException {
    // A', c, form, e^, two m^ and w^ at 1024 bits.
    String proof = "11".repeat(128 + 32) + "00" + "01".repeat(58 + 2 * 75 + 255);
    Card card = Card.connect(new ScriptedCard(false, ScriptedCard.OPEN, proof + "9000"));
    assertThatThrownBy(() -> card.show(Issuer.demo(IDEMIX_1024, TYPE).request()))
        .isExactlyInstanceOf(RefusedException.class);
  }

  @Test
  void aTranscriptHoldsOneOperationWithItsTimesAndNoPin() throws IOException {
    List<String> lines = new ArrayList<>();
    Card card =
        Card.connect(
            Trace.wrap(
                new ScriptedCard(false, ScriptedCard.OPEN, "63C2", "6100", "9000"), lines::add));
    refusal(() -> card.verifyPin("9999"));
    Transcript transcript = card.changePin("1234", "5678");
    assertThat(transcript.timing()).isEqualTo(new Timing(Timing.Basis.MODELLED, 4, 2));
    assertThat(transcript.exchanges().get(0).command())
        .isEqualTo(HexFormat.of().parseHex("0024000110" + "00".repeat(17)));
    assertThat(lines)
        .containsSubsequence(
            "> 0020000108" + "**".repeat(9),
            "< 63C2",
            "> 0024000110" + "**".repeat(17),
            "> 00C0000000");
  }

  @Test
  void keysAreMaskedInATraceUnderExtendedLengthToo() throws IOException {
    List<String> lines = new ArrayList<>();
    Trace.wrap(new ScriptedCard(true, "9000"), lines::add)
        .transmit(HexFormat.of().parseHex("80120000000002ABCD"));
    assertThat(lines).containsExactly("> 80120000000002****", "< 9000");
  }

  private static CardRefusedException refusal(ThrowingCallable call) {
    return catchThrowableOfType(CardRefusedException.class, call);
  }
}
