package org.veilcard.conformance;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.veilcard.conformance.fixture.Samples.PIN;
import static org.veilcard.credentials.Scheme.BBS;
import static org.veilcard.credentials.Scheme.IDEMIX_1024;
import static org.veilcard.credentials.Scheme.UPROVE_P256;

import java.io.IOException;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.veilcard.card.Card;
import org.veilcard.card.Transcript;
import org.veilcard.card.channel.Aes;
import org.veilcard.card.spi.Answer;
import org.veilcard.card.spi.ShowCommands;
import org.veilcard.card.wire.Commands;
import org.veilcard.card.wire.FieldReader;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.MalformedReplyException;
import org.veilcard.card.wire.StatusWord;
import org.veilcard.card.wire.WireCommand;
import org.veilcard.conformance.fixture.CardState;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.Expect;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.conformance.fixture.TestCard;
import org.veilcard.credentials.Challenge;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Verifier;
import org.veilcard.credentials.spi.Octets;

/** SHOW, and the verifier's view of what it gives. */
class ShowingTest {
  @CardTest({IDEMIX_1024, UPROVE_P256, BBS})
  void showsEveryDisclosureSet(Rig rig) throws IOException {
    Card card = rig.openWithPass(32).asUser();
    for (Request request : Samples.everyRequest(rig.issuer())) {
      assertThat(card.show(request).attributes()).isEqualTo(Samples.disclosedBy(request));
    }
  }

  @CardTest({IDEMIX_1024, UPROVE_P256, BBS})
  void aGuardedAttributeNeedsTheUserPin(Rig rig) throws IOException {
    TestCard card = rig.openWithPass(2);
    Request born = rig.request("zone", "born");
    Samples.prepare(card.asUser(), born, 1);
    CardState before = card.state();
    assertThat(Expect.refusal(StatusWord.NOT_ALLOWED, () -> card.connect().show(born)))
        .hasMessageContaining("user PIN");
    Expect.refusal(StatusWord.NOT_ALLOWED, () -> card.asAdmin().show(born));
    assertThat(card.state()).isEqualTo(before);
    assertThat(card.asUser().show(born).attributes()).isEqualTo(Samples.disclosedBy(born));
  }

  @CardTest({IDEMIX_1024, UPROVE_P256, BBS})
  void refusesInTheStatedOrderAndSpendsNothing(Rig rig) throws IOException {
    TestCard card = rig.openWithPass(1);
    Samples.prepare(card.asUser(), rig.request("zone"), 1);
    CardState before = card.state();
    Card session = card.connect();
    byte[] type = ShowCommands.typeId(rig.request());
    byte[] none = new byte[0];
    Expect.status(StatusWord.WRONG_LENGTH, session, Instruction.SHOW.with(0, new byte[33]));
    for (int position : new int[] {0, 8, 31}) {
      byte[] other = type.clone();
      other[position] ^= 1;
      Expect.status(StatusWord.NO_CREDENTIAL, session, Commands.show(other, 0xFFFF, none));
    }
    // Bit 0 would be the master secret.
    for (int mask : new int[] {0x0001, 0x0005, 0x0044, 0x8004}) {
      Expect.status(StatusWord.MALFORMED, session, Commands.show(type, mask, none));
    }
    Expect.status(StatusWord.NOT_ALLOWED, session, Commands.show(type, 0x0004, none));
    WireCommand good = ShowCommands.showCommand(rig.request("zone"), new byte[16]);
    for (int length : new int[] {34, good.data().length - 1, good.data().length + 1}) {
      Expect.status(
          StatusWord.WRONG_LENGTH, session, good.withData(Arrays.copyOf(good.data(), length)));
    }
    assertThat(card.state()).isEqualTo(before);
  }

  @CardTest({IDEMIX_1024, UPROVE_P256, BBS})
  void hashesNoncesOfEveryEncodedLength(Rig rig) throws IOException {
    Card card = rig.openWithPass(10).asUser();
    Request request = rig.request("zone");
    for (String digits : List.of("0", "7F", "80", "80" + "00".repeat(14), "FF".repeat(16))) {
      byte[] nonce = Octets.fixed(new BigInteger(digits, 16), 16);
      for (boolean prepared : new boolean[] {false, true}) {
        if (prepared) {
          Samples.prepare(card, request, 1);
        }
        Answer answer =
            ShowCommands.readAnswer(
                request,
                nonce,
                card.session().read(ShowCommands.showCommand(request, nonce), "proof"));
        assertThat(answer.prepared()).isEqualTo(prepared);
        assertThat(Verifier.verifySaved(request, answer.proof()).integer("zone")).isEqualTo(2);
      }
    }
  }

  @CardTest({IDEMIX_1024, UPROVE_P256, BBS})
  void aProofServesOneChallengeOfOneRequest(Rig rig) throws IOException {
    Card card = rig.openWithPass(1).connect();
    Verifier verifier = new Verifier();
    Request request = rig.request("zone");
    Challenge challenge = verifier.challenge(request);
    Proof proof = card.prove(challenge).value();
    assertThat(verifier.verify(challenge, proof).integer("zone")).isEqualTo(2);
    assertThatThrownBy(() -> verifier.verify(challenge, proof))
        .isInstanceOf(RefusedException.class);
    assertThatThrownBy(() -> verifier.verify(verifier.challenge(request), proof))
        .isInstanceOf(RefusedException.class);
    assertThatThrownBy(() -> Verifier.verifySaved(rig.request("student"), proof))
        .isInstanceOf(RefusedException.class);
  }

  @CardTest({IDEMIX_1024, UPROVE_P256, BBS})
  void aChangedByteOfTheReplyIsNeverAccepted(Rig rig) throws IOException {
    Card card = rig.openWithPass(1).asUser();
    Request request = rig.request("zone", "student");
    Samples.prepare(card, request, 1);
    byte[] nonce = Aes.randomBlock();
    byte[] reply = card.session().call(ShowCommands.showCommand(request, nonce));
    // Every field but the form and the values is longer than this stride.
    for (int position = reply.length - 1; position >= 0; position -= 29) {
      byte[] changed = reply.clone();
      changed[position] ^= 2;
      assertThatThrownBy(
              () ->
                  Verifier.verifySaved(
                      request,
                      ShowCommands.readAnswer(request, nonce, new FieldReader(changed, "proof"))
                          .proof()))
          .as("byte " + position)
          .isInstanceOfAny(RefusedException.class, MalformedReplyException.class);
    }
  }

  @CardTest
  void eachOperationReportsItsOwnApdusAndTimes(Rig rig) throws IOException {
    Card card = rig.openWithPass(1).connect();
    Transcript pin = card.verifyPin(PIN);
    Transcript showing = card.show(rig.request("zone")).transcript();
    assertThat(card.selection().exchanges().get(0).command()).startsWith(0x00, 0xA4);
    assertThat(pin.exchanges())
        .singleElement()
        .extracting(exchange -> new String(exchange.command(), US_ASCII))
        .asString()
        .doesNotContain("2468");
    assertThat(showing.exchanges())
        .extracting(exchange -> exchange.command()[1] & 0xFF)
        .startsWith(0x52)
        .isSubsetOf(0x52, 0xC0);
    assertThat(showing.timing().computationMs()).isGreaterThan(pin.timing().computationMs());
  }
}
