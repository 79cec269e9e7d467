package org.veilcard.conformance.uprove;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.veilcard.conformance.fixture.Samples.VALUES;
import static org.veilcard.credentials.Scheme.UPROVE_2048;
import static org.veilcard.credentials.Scheme.UPROVE_P256;

import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.veilcard.card.Card;
import org.veilcard.card.Showing;
import org.veilcard.card.StoredCredential;
import org.veilcard.card.spi.ShowCommands;
import org.veilcard.card.wire.Commands;
import org.veilcard.card.wire.StatusWord;
import org.veilcard.conformance.fixture.CardState;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.Expect;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.conformance.fixture.TestCard;
import org.veilcard.credentials.Attribute;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Verifier;

/** Batches of tokens: each is stored whole, shown once, and counted. */
class TokenTest {
  @CardTest({UPROVE_P256, UPROVE_2048})
  void eachTokenServesOneShowingAndAnEmptyCardSaysSo(Rig rig) throws IOException {
    TestCard card = rig.openWithPass(3);
    Set<String> keys = new HashSet<>();
    for (int left = 2; left >= 0; left--) {
      keys.add(tokenKey(card.connect().show(rig.request("zone"))));
      assertThat(tokens(card)).isEqualTo(left);
    }

    assertThat(keys).hasSize(3);
    assertThat(Expect.refusal(StatusWord.NO_TOKEN, () -> card.connect().show(rig.request("zone"))))
        .hasMessageContaining("token");
    Expect.refusal(
        StatusWord.NO_TOKEN, () -> Samples.prepare(card.asUser(), rig.request("zone"), 1));
  }

  @Tag("exhaustive")
  @CardTest(UPROVE_P256)
  void showsEveryDisclosureSetFreshAndPrepared(Rig rig) throws IOException {
    Card card = rig.open().asUser();
    List<Attribute> attributes = Samples.PASS.attributes();
    for (int set = 0; set < 1 << attributes.size(); set++) {
      Map<String, Object> disclosed = new HashMap<>();
      for (int i = 0; i < attributes.size(); i++) {
        if ((set >> i & 1) != 0) {
          disclosed.put(attributes.get(i).name(), VALUES.get(attributes.get(i).name()));
        }
      }
      rig.issue(card, 2);
      showBothWays(card, rig.issuer(), disclosed);
    }
  }

  @CardTest({UPROVE_P256, UPROVE_2048})
  void showsTheLongestProofsAndTheSmallestValues(Rig rig) throws IOException {
    String attributes =
        IntStream.range(0, 10)
            .mapToObj(i -> "a" + i + (i < 3 ? ":int" : ":text"))
            .collect(Collectors.joining(","));
    Issuer issuer = Samples.issuer(rig.scheme(), CredentialType.parse("long", attributes));
    Map<String, Object> values =
        new HashMap<>(Map.of("a0", 0L, "a1", 1L, "a2", Long.MAX_VALUE, "a3", ""));
    IntStream.range(4, 10).forEach(i -> values.put("a" + i, Integer.toString(i).repeat(128)));
    TestCard card = rig.operator();
    Card desk = card.asUser();
    Samples.issue(desk, issuer, values, 5);

    showBothWays(desk, issuer, Map.of());
    showBothWays(desk, issuer, values);
    Proof shown = Samples.admit(card, Samples.entry(Samples.NOON, issuer.request())).proof();
    assertThat(Verifier.verifySaved(issuer.request(), shown).attributes()).isEmpty();
  }

  @CardTest({UPROVE_P256, UPROVE_2048})
  void aPreparedTokenServesAnotherSetOnlyWhenNoOtherIsLeft(Rig rig) throws IOException {
    TestCard card = rig.openWithPass(3);
    Card session = card.asUser();
    Samples.prepare(session, rig.request("zone"), 2);
    byte[] type = ShowCommands.typeId(rig.request());
    Expect.status(StatusWord.WRONG_STATE, session, Commands.discard(type, 0x0002));

    assertThat(session.show(rig.request("name")).prepared()).isFalse();
    assertThat(card.state().prepared()).isEqualTo(2);
    assertThat(card.connect().show(rig.request("name")).prepared()).isFalse();
    assertThat(card.connect().show(rig.request("zone")).prepared()).isTrue();
    assertThat(tokens(card)).isZero();
  }

  @CardTest(UPROVE_P256)
  void aTokenTakesAtMost300BytesAndTypesShareTheirKey(Rig rig) throws IOException {
    TestCard card = rig.open();
    long empty = free(card);
    rig.issue(card.asUser(), 1);
    long one = free(card);
    rig.issue(card.asUser(), 4);
    long five = free(card);
    Issuer season = rig.issuer().derive(Samples.type("season").withTokenInformation(new byte[48]));
    Samples.issue(card.asUser(), season, VALUES, 1);

    assertThat((one - five) / 4).isBetween(192L, 300L);
    assertThat(five - free(card)).isLessThan(empty - one);
    assertThat(card.connect().show(season.request("zone")).attributes()).containsEntry("zone", 2L);
  }

  @CardTest(UPROVE_P256)
  void otherValuesWaitUntilTheTokensAreSpent(Rig rig) throws IOException {
    TestCard card = rig.openWithPass(1);
    Map<String, Object> moved = Samples.valuesWith("zone", 3L);
    Samples.prepare(card.asUser(), rig.request("zone"), 1);

    Expect.refusal(StatusWord.OTHER_VALUES, () -> card.asUser().issue(rig.issuer(), moved));
    card.connect().show(rig.request("zone"));
    card.asUser().issue(rig.issuer(), moved);
    assertThat(card.connect().show(rig.request("zone")).attributes()).containsEntry("zone", 3L);
  }

  @CardTest(UPROVE_P256)
  void aFullCardKeepsWhatItTookAndStillShows(Rig rig) throws IOException {
    TestCard card = rig.blank(spec -> spec.withPoolPages(16)).personalise();
    assumeTrue(card.connect().info().schemes().contains(rig.scheme()), "the card lacks the scheme");

    Expect.refusal(StatusWord.FULL, () -> rig.issue(card.asUser(), 100));
    int held = tokens(card);
    card.connect().show(rig.request());
    assertThat(tokens(card)).isEqualTo(held - 1);
  }

  @CardTest(UPROVE_P256)
  void refusesChallengeDataOfAnotherShape(Rig rig) throws IOException {
    TestCard card = rig.openWithPass(1);
    byte[] type = ShowCommands.typeId(rig.request());
    byte[] tooLong = new byte[67];
    tooLong[0] = 65;
    CardState before = card.state();

    for (byte[] data : new byte[][] {{}, {0}, {1, 7}, {0, 1}, {0, 0, 0}, {-1, 0}, tooLong}) {
      Expect.status(StatusWord.WRONG_LENGTH, card.connect(), Commands.show(type, 0, data));
    }
    assertThat(card.state()).isEqualTo(before);
  }

  private static void showBothWays(Card card, Issuer issuer, Map<String, Object> disclosed)
      throws IOException {
    Request request = Request.of(issuer.publicHalf(), disclosed.keySet());
    Showing fresh = card.show(request);
    Samples.prepare(card, request, 1);
    Showing prepared = card.show(request);

    assertThat(List.of(fresh.prepared(), prepared.prepared())).containsExactly(false, true);
    assertThat(fresh.attributes()).isEqualTo(disclosed);
    assertThat(prepared.attributes()).isEqualTo(disclosed);
  }

  private static String tokenKey(Showing showing) {
    return Json.parse(showing.proof().toJson()).at("/proofs/0/upt/h").asText();
  }

  private static int tokens(TestCard card) throws IOException {
    return card.state().credentials().stream().mapToInt(StoredCredential::tokens).sum();
  }

  private static long free(TestCard card) throws IOException {
    return card.state().status().freeBytes();
  }
}
