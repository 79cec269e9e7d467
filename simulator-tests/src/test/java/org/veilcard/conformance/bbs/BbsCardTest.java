package org.veilcard.conformance.bbs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.veilcard.credentials.Scheme.BBS;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.veilcard.card.Card;
import org.veilcard.card.CardInfo.Route;
import org.veilcard.card.SelfTest;
import org.veilcard.card.Showing;
import org.veilcard.card.bbs.BbsDriver;
import org.veilcard.card.spi.ShowCommands;
import org.veilcard.card.wire.Commands;
import org.veilcard.card.wire.StatusWord;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.Expect;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.conformance.fixture.TestCard;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.Verifier;
import org.veilcard.credentials.bbs.BbsVerifyingKey;
import org.veilcard.credentials.bbs.curve.Bls12381;
import org.veilcard.simulator.Platform;
import org.veilcard.simulator.Quirk;

/** What only BBS has: 15 attributes, passes, and its routes. The shared cases run on it too. */
class BbsCardTest {
  static final CredentialType WIDEST =
      CredentialType.parse(
          "widest",
          IntStream.rangeClosed(1, 15)
              .mapToObj(i -> "a" + i + ":text")
              .collect(Collectors.joining(",")));

  private static final CredentialType TICKET =
      CredentialType.parse("ticket", "zone:int,period:text").asPass();
  private static final Map<String, Object> TICKET_VALUES = Map.of("zone", 0L, "period", "2027-01");

  @CardTest(BBS)
  void holdsFifteenAttributesAtTheirLongestAndShortest(Rig rig) throws IOException {
    Issuer issuer = Samples.issuer(BBS, WIDEST);
    Map<String, Object> values = new LinkedHashMap<>();
    for (int i = 1; i <= 15; i++) {
      values.put("a" + i, i % 7 == 0 ? "" : Character.toString('a' + i).repeat(128));
    }
    TestCard card = rig.operator();
    Card desk = card.asUser();
    desk.issue(issuer, values);
    assertThat(desk.values(desk.list().value().get(0)).value().values())
        .containsExactlyElementsOf(values.values());

    for (List<String> names :
        List.of(
            List.<String>of(),
            List.of("a15"),
            List.of("a1", "a14"),
            List.copyOf(values.keySet()))) {
      Request request = Request.of(issuer.publicHalf(), names);
      Map<String, Object> expected = new LinkedHashMap<>(values);
      expected.keySet().retainAll(names);
      desk = card.asUser();
      assertThat(desk.show(request).attributes()).isEqualTo(expected);
      Samples.prepare(desk, request, 2);
      Showing prepared = desk.show(request);
      assertThat(prepared.prepared()).isTrue();
      assertThat(prepared.attributes()).isEqualTo(expected);
      Samples.admit(card, Samples.entry(Samples.NOON + 3600L * names.size(), request));
    }
  }

  @CardTest(BBS)
  void theLogNamesTheFifteenthAttribute(Rig rig) throws IOException {
    Issuer issuer = Samples.issuer(BBS, WIDEST);
    Card card = rig.open().asUser();
    card.issue(
        issuer,
        WIDEST.attributes().stream().collect(Collectors.toMap(each -> each.name(), each -> "")));
    card.setLog(true);
    card.show(issuer.request("a2", "a15"));
    assertThat(card.log().value())
        .singleElement()
        .satisfies(
            record -> {
              assertThat(record.kind()).hasToString("SHOWN");
              assertThat(record.disclosed()).containsExactly(2, 15);
            });
  }

  @CardTest(BBS)
  void aPassIsShownPreparedOrNotAndAtAGate(Rig rig) throws IOException {
    Issuer issuer = Samples.issuer(BBS, TICKET);
    Request request = issuer.request("zone", "period");
    TestCard card = rig.operator();
    Card desk = card.asDesk();
    desk.issue(issuer, TICKET_VALUES);
    Showing fresh = desk.show(request);
    Samples.prepare(desk, request, 2);
    Showing prepared = desk.show(request);

    assertThat(List.of(fresh.prepared(), prepared.prepared())).containsExactly(false, true);
    Proof saved = Proof.fromJson(prepared.proof().toJson());
    assertThat(Verifier.verifySaved(issuer.publicHalf(), saved).attributes())
        .isEqualTo(TICKET_VALUES)
        .isEqualTo(fresh.attributes());
    assertThat(saved.onlyEntry().get("proof").asText()).hasSize(2 * 192);
    Samples.admit(card, Samples.entry(Samples.NOON, request));

    Proof otherZone = Proof.fromJson(saved.toJson().replace("\"0\" : \"\"", "\"0\" : \"01\""));
    assertThatThrownBy(() -> Verifier.verifySaved(issuer.publicHalf(), otherZone))
        .isInstanceOf(RefusedException.class);
  }

  @CardTest(BBS)
  void provesUnderAPresentationHeaderOfAnyLength(Rig rig) throws IOException {
    Card desk = rig.operatorWithPass(1).asDesk();
    Issuer tickets = Samples.issuer(BBS, TICKET);
    desk.issue(tickets, TICKET_VALUES);
    for (Request request : List.of(rig.request("zone"), tickets.request("zone", "period"))) {
      for (int length : new int[] {1, 128, BbsDriver.LONGEST_HEADER}) {
        byte[] header = new byte[length];
        new Random(length).nextBytes(header);
        Samples.prepare(desk, request, 1);
        for (int preparedThenFresh = 0; preparedThenFresh < 2; preparedThenFresh++) {
          JsonNode entry = new BbsDriver().present(desk.session(), request, header);
          assertThatCode(() -> BbsVerifyingKey.of(request.issuer()).verify(entry, header))
              .doesNotThrowAnyException();
        }
      }
    }
  }

  /** The order itself must be drawn again. The others put each sum of a mask at its limits. */
  @CardTest(BBS)
  void provesWithTheSmallestAndLargestRandomScalars(Rig rig) throws IOException {
    TestCard card = rig.operatorWithPass(1);
    Card desk = card.asDesk();
    Issuer tickets = Samples.issuer(BBS, TICKET);
    desk.issue(tickets, TICKET_VALUES);
    Map<Request, Integer> draws =
        Map.of(rig.request("zone"), 10, tickets.request("zone", "period"), 3);
    for (Map.Entry<Request, Integer> each : draws.entrySet()) {
      for (BigInteger scalar : List.of(BigInteger.ONE, Bls12381.ORDER.subtract(BigInteger.ONE))) {
        card.simulated().machine().supplyRandom(Bls12381.ORDER.toByteArray());
        for (int i = 0; i < each.getValue(); i++) {
          card.simulated().machine().supplyRandom(Bls12381.encodeScalar(scalar));
        }
        assertThat(desk.show(each.getKey()).attributes()).containsKey("zone");
      }
    }
  }

  @CardTest(BBS)
  void aPassHidesNothing(Rig rig) throws IOException {
    Issuer issuer = Samples.issuer(BBS, TICKET);
    assertThatThrownBy(() -> issuer.request("zone"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("cannot hide");

    Card desk = rig.operator().asDesk();
    desk.issue(issuer, TICKET_VALUES);
    byte[] typeId = ShowCommands.typeId(issuer.request("zone", "period"));
    Expect.status(StatusWord.MALFORMED, desk, Commands.show(typeId, 0b010, new byte[] {1, 0}));
    Expect.status(StatusWord.MALFORMED, desk, Commands.prepare(typeId, 0b100));
  }

  @CardTest(BBS)
  void aPassIsNotIssuedInTheClear(Rig rig) throws IOException {
    Issuer issuer = Samples.issuer(BBS, TICKET);
    Card card = rig.open().asUser();
    assertThatThrownBy(() -> card.issue(issuer, TICKET_VALUES))
        .hasMessageContaining("desk's channel");

    RawIssuance raw = new RawIssuance(card, issuer, TICKET_VALUES);
    raw.load();
    Expect.refusal(StatusWord.NOT_ALLOWED, () -> raw.accept(new byte[192]));
  }

  @CardTest(BBS)
  void eachIssuanceHasASecretOfItsOwn(Rig rig) throws IOException {
    Card card = rig.open().asUser();
    List<Object> commitments = new ArrayList<>();
    for (int i = 0; i < 2; i++) {
      RawIssuance raw = new RawIssuance(card, rig.issuer(), Samples.VALUES);
      raw.load();
      commitments.add(raw.commit().point());
    }
    assertThat(commitments).doesNotHaveDuplicates();
  }

  @CardTest(BBS)
  void theSelfTestFindsOutHowTheChipTakesTheCurve(Rig rig) throws IOException {
    List<Route> plain = List.copyOf(rig.open().asUser().selfTest().value().routes());
    Map<Quirk, List<Route>> expected =
        Map.of(
            Quirk.EXACT_CURVE_SIZES, List.of(Route.BBS_EXACT_KEY_LENGTH, Route.BBS_PADDED_ORDER),
            Quirk.BLINDS_SCALARS, List.of(Route.BBS_REPEATED_CHECK),
            Quirk.NO_SPECIAL_MODULI, List.of(Route.BBS_CUBES_WITH_PRIVATE_KEY),
            Quirk.PUBLIC_POWERS_ONLY, List.of(Route.BBS_INVERSE_WITH_PUBLIC_KEY));
    for (Map.Entry<Quirk, List<Route>> each : expected.entrySet()) {
      Card card = rig.blank(spec -> spec.with(each.getKey())).personalise().asUser();
      assertThat(plain).doesNotContainAnyElementsOf(each.getValue());
      SelfTest test = card.selfTest().value();
      assertThat(test.routes()).containsAll(each.getValue());
      assertThat(test.schemes()).contains(BBS);
    }
  }

  @CardTest(BBS)
  void aChipThatRefusesTheCurveKeepsItsOtherSchemes(Rig rig) throws IOException {
    List<Scheme> others = new ArrayList<>(rig.open().connect().info().schemes());
    others.remove(BBS);
    Card card = rig.blank(spec -> spec.with(Quirk.NO_BLS12_381)).personalise().asUser();
    assertThat(card.info().schemes()).containsExactlyElementsOf(others);
    assertThat(Expect.refusal(StatusWord.UNSUPPORTED, () -> rig.issue(card, 1)))
        .hasMessageContaining("cannot run bbs");
    assertThat(card.selfTest().value().schemes()).containsExactlyElementsOf(others);

    Card noCurves = rig.blank(spec -> spec.with(Quirk.NO_CURVES)).personalise().asUser();
    assertThat(noCurves.selfTest().value().schemes()).isNotEmpty().doesNotContain(BBS);
  }

  @Test
  void multosRefusesItByName() throws IOException {
    Rig rig = Rig.simulated(Platform.MULTOS, BBS);
    Card card = rig.blank().personalise().asUser();
    assertThat(Expect.refusal(StatusWord.UNSUPPORTED, () -> rig.issue(card, 1)))
        .hasMessageContaining("bbs")
        .hasMessageContaining("MULTOS");
  }
}
