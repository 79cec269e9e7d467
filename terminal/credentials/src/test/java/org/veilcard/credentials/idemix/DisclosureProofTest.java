package org.veilcard.credentials.idemix;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.veilcard.credentials.idemix.IdemixSamples.ISSUER;
import static org.veilcard.credentials.idemix.IdemixSamples.TYPE;
import static org.veilcard.credentials.idemix.IdemixSamples.VALUES;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Challenge;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Verifier;
import org.veilcard.credentials.spi.Octets;

class DisclosureProofTest {
  private final Holder holder = Holder.issuedBy(ISSUER, VALUES);
  private final Verifier verifier = new Verifier();
  private final Request request = ISSUER.request("born", "zone");
  private final Challenge challenge = verifier.challenge(request);

  private void assertRefused(Proof proof, String why) {
    assertThatThrownBy(() -> Verifier.verifySaved(request, proof))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining(why);
  }

  @Test
  void disclosesEachSetAndNothingElse() {
    List<String> names = List.copyOf(VALUES.keySet());
    for (int set = 0; set < 16; set++) {
      Map<String, Object> expected = new HashMap<>(VALUES);
      for (int i = 0; i < 4; i++) {
        if ((set >> i & 1) == 0) {
          expected.remove(names.get(i));
        }
      }
      Challenge each = verifier.challenge(Request.of(ISSUER.publicHalf(), expected.keySet()));
      Proof proof = holder.answer(each);
      assertThat(verifier.verify(each, proof).attributes()).isEqualTo(expected);
      assertThat(
              Verifier.verifySaved(ISSUER.publicHalf(), Proof.fromJson(proof.toJson()))
                  .attributes())
          .isEqualTo(expected);
    }
  }

  @Test
  void refusesAnyChangedDroppedOrAddedField() {
    JsonNode root = Json.parse(holder.answer(challenge).toJson());
    List<String> forgeries = new ArrayList<>();
    tamper(root, root, forgeries);
    assertThat(forgeries).hasSizeGreaterThan(40);
    assertThat(Verifier.verifySaved(request, Proof.fromJson(root.toString())).integer("zone"))
        .isEqualTo(2);
    for (String forgery : forgeries) {
      assertThatThrownBy(
              () -> Verifier.verifySaved(ISSUER.publicHalf(), Proof.fromJson(forgery)),
              "%s",
              forgery)
          .isInstanceOfAny(RefusedException.class, BadInputException.class);
    }
  }

  private static void tamper(JsonNode root, JsonNode node, List<String> forgeries) {
    if (node instanceof ArrayNode list) {
      tamper(root, list.get(0), forgeries);
      list.add(list.get(0));
      forgeries.add(root.toString());
      list.remove(1);
    } else if (node instanceof ObjectNode object) {
      for (String extra : List.of("rangeproofs", "0", "1", "3", "5", "11", "99", "-1", "01")) {
        if (!object.has(extra)) {
          object.put(extra, "");
          forgeries.add(root.toString());
          object.remove(extra);
        }
      }
      for (String name : object.properties().stream().map(Map.Entry::getKey).toList()) {
        JsonNode value = object.remove(name);
        forgeries.add(root.toString());
        object.putNull(name);
        forgeries.add(root.toString());
        if (name.equals("scheme")) {
          object.put(name, "idemix-2048");
        } else if (value.isValueNode()) {
          object.put(name, Json.asNumber(value, name).flipBit(1));
        }
        forgeries.add(root.toString());
        object.set(name, value);
        tamper(root, value, forgeries);
      }
    }
  }

  @Test
  void refusesAReplay() {
    Proof proof = holder.answer(challenge);
    verifier.verify(challenge, proof);
    assertThatThrownBy(() -> verifier.verify(challenge, proof))
        .hasMessageContaining("already answered");
    assertThatThrownBy(() -> verifier.verify(verifier.challenge(request), proof))
        .hasMessageContaining("replay");
  }

  @Test
  void acceptsOneOfManyRacingCopies() {
    Proof proof = holder.answer(challenge);
    assertThat(IntStream.range(0, 32).parallel().filter(i -> accepts(challenge, proof)).count())
        .isOne();
  }

  @Test
  void acceptsARebuiltChallengeOnlyWithItsOwnRequest() {
    Challenge remote = Challenge.of(request, challenge.nonce());
    assertThat(accepts(challenge, holder.answer(remote))).isTrue();

    Challenge weaker = Challenge.of(ISSUER.request(), verifier.challenge(request).nonce());
    assertThat(accepts(weaker, holder.answer(weaker))).isFalse();
    assertThatThrownBy(() -> Challenge.of(request, new byte[15])).hasMessageContaining("16 bytes");
  }

  @Test
  void forgetsOnlyTheOldestChallenges() {
    Challenge second = verifier.challenge(request);
    IntStream.range(0, 9_999).forEach(i -> verifier.challenge(request));
    assertThat(accepts(challenge, holder.answer(challenge))).isFalse();
    assertThat(accepts(second, holder.answer(second))).isTrue();
  }

  private boolean accepts(Challenge asked, Proof proof) {
    try {
      return verifier.verify(asked, proof).request().equals(asked.request());
    } catch (RefusedException e) {
      return false;
    }
  }

  @Test
  void refusesAProofMovedToAnotherRequestOrType() {
    assertRefused(
        holder.answer(verifier.challenge(ISSUER.request("zone"))),
        "another issuer, type or request");
    Issuer renamed = Issuer.demo(ISSUER.scheme(), CredentialType.of("other", TYPE.attributes()));
    Challenge other = verifier.challenge(renamed.request("born", "zone"));
    DisclosureProof proof = holder.prove(other, Set.of(1, 2));
    assertRefused(Holder.wrap(other, proof), "another issuer, type or request");
    assertRefused(Proof.of(request, other.nonce(), proof.toJson()), "does not verify");
  }

  @Test
  void refusesATrueProofOfOtherAttributesThanWereAsked() {
    assertRefused(Holder.wrap(challenge, holder.prove(challenge, Set.of(1))), "request");
    assertRefused(Holder.wrap(challenge, holder.prove(challenge, Set.of(1, 2, 3))), "request");
    assertRefused(
        Holder.wrap(challenge, holder.prove(challenge, Set.of(0, 1, 2))), "other attributes");
  }

  @Test
  void refusesAValueSplitBetweenHiddenAndDisclosed() {
    // The equation holds with zone = 1 disclosed and the other 1 left in a response.
    DisclosureProof proof = holder.prove(challenge, Set.of(1, 2));
    proof.disclosed().put(1, ONE);
    proof.hidden().put(1, proof.c());
    assertRefused(Holder.wrap(challenge, proof), "exactly once");
  }

  @Test
  void refusesTheForgeryThatNeedsNoCredential() {
    // A' = 0 makes Z~ = 0 whatever the responses are.
    PublicKey key = Holder.keyOf(ISSUER).verifyingKey().numbers();
    DisclosureProof shape = holder.prove(challenge, Set.of(1, 2));
    for (BigInteger a : List.of(ZERO, key.n())) {
      BigInteger c =
          key.parameters()
              .challenge(
                  Octets.number(request.context()), a, ZERO, Octets.number(challenge.nonce()));
      assertRefused(
          Holder.wrap(
              challenge, new DisclosureProof(a, c, ONE, ONE, shape.hidden(), shape.disclosed())),
          "not a unit");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"e", "v", "m"})
  void boundsEachResponse(String name) {
    holder.longerMasks.put(name, 2);
    assertRefused(holder.answer(challenge), "response for " + name + " is out of range");
  }

  @Test
  void refusesASignedValueOfTheWrongKind() {
    byte[] one = {1};
    assertRefused(
        Holder.issuedRaw(ISSUER, List.of(one, one, one, one)).answer(challenge),
        "not a valid date");
  }
}
