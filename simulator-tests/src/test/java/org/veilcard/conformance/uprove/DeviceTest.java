package org.veilcard.conformance.uprove;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.veilcard.conformance.uprove.Devices.pseudonym;
import static org.veilcard.credentials.Scheme.UPROVE_2048;
import static org.veilcard.credentials.Scheme.UPROVE_P256;

import java.io.IOException;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.veilcard.card.Card;
import org.veilcard.card.Showing;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.StatusWord;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.Expect;
import org.veilcard.conformance.fixture.PowerCuts;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.conformance.fixture.TestCard;
import org.veilcard.conformance.fixture.Wiretap;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Verifier;
import org.veilcard.credentials.spi.Octets;
import org.veilcard.credentials.uprove.Element;
import org.veilcard.simulator.Quirk;

/** Tokens on the card's Device key, with pseudonyms and commitments. */
class DeviceTest {
  @CardTest({UPROVE_P256, UPROVE_2048})
  void aPseudonymBelongsToOneCardAndOneScope(Rig rig) throws IOException {
    Request zone = Devices.issuer(rig).request("zone");
    Card card = Devices.stock(rig, rig.open(), 3).asUser();
    String first = pseudonym(card, zone, "library");

    assertThat(pseudonym(card, Devices.issuer(rig).request(), "library")).isEqualTo(first);
    assertThat(pseudonym(card, zone, "library0")).isNotEqualTo(first);
    assertThat(pseudonym(Devices.stock(rig, rig.open(), 1).asUser(), zone, "library"))
        .isNotEqualTo(first);
  }

  @CardTest({UPROVE_P256, UPROVE_2048})
  void aPseudonymOutlastsTopUpsRemovalAndIssuers(Rig rig) throws IOException {
    Issuer issuer = Devices.issuer(rig);
    TestCard card = Devices.stock(rig, rig.open(), 1);
    String first = pseudonym(card.asUser(), issuer.request(), "library");

    Devices.stock(rig, card, 1);
    assertThat(pseudonym(card.asUser(), issuer.request(), "library")).isEqualTo(first);

    card.asAdmin().remove(issuer.publicHalf().typeId());
    Issuer other = Samples.issuer(rig.scheme(), Samples.type("other").deviceProtected());
    Samples.issue(card.asUser(), other, Samples.VALUES, 1);
    assertThat(pseudonym(card.asUser(), other.request(), "library")).isEqualTo(first);
  }

  @CardTest({UPROVE_P256, UPROVE_2048})
  void deviceTokensShowPlainlyPreparedAndAtGates(Rig rig) throws IOException {
    TestCard card = Devices.stock(rig, rig.operator(), 5);
    Request zone = Devices.issuer(rig).request("zone");
    Samples.prepare(card.asDesk(), zone, 2);

    assertThat(card.asDesk().show(Devices.issuer(rig).request()).prepared()).isFalse();
    assertThat(card.asDesk().show(zone).prepared()).isTrue();
    Samples.admit(card, Samples.entry(Samples.NOON, zone));
    Proof computed = Samples.admit(card, Samples.entry(Samples.NOON + 3600, zone)).proof();
    assertThat(Verifier.verifySaved(zone, computed).attributes()).containsEntry("zone", 2L);

    Samples.prepare(card.asDesk(), zone, 1);
    assertThat(card.asUser().show(zone.pseudonym("library")).prepared()).isFalse();
    assertThat(Devices.tokens(card)).isZero();
  }

  @CardTest({UPROVE_P256, UPROVE_2048})
  void commitmentsNeedNoDeviceAndAreFreshEachTime(Rig rig) throws IOException {
    Card card = Devices.capable(rig.openWithPass(2)).connect();
    Request request = rig.request("zone").commit("student").commit("name");

    Map<String, String> first = card.show(request).disclosure().commitments();

    assertThat(first).containsOnlyKeys("student", "name");
    assertThat(card.show(request).disclosure().commitments().values())
        .doesNotContainAnyElementsOf(first.values());
  }

  /** Ten attributes, a scope of 128 bytes, and a reply of several segments in a channel. */
  @CardTest({UPROVE_P256, UPROVE_2048})
  void theLargestRequests(Rig rig) throws IOException {
    List<String> names = IntStream.range(0, 10).mapToObj(i -> "a" + i).toList();
    String kinds = names.stream().map(name -> name + ":text").collect(Collectors.joining(","));
    Issuer issuer =
        Samples.issuer(rig.scheme(), CredentialType.parse("wide", kinds).deviceProtected());
    Map<String, Object> values = new HashMap<>();
    names.forEach(name -> values.put(name, name.repeat(64)));
    Card card = Devices.capable(rig.operator()).asUser();
    Samples.issue(card, issuer, values, 3);
    String scope = "é".repeat(64);
    Request allCommitted = issuer.request().pseudonym(scope);
    for (String name : names) {
      allCommitted = allCommitted.commit(name);
    }

    Showing hidden = card.show(allCommitted);
    Showing disclosed = card.show(Request.of(issuer.publicHalf(), names).pseudonym(scope));

    assertThat(hidden.disclosure().commitments()).hasSize(10);
    assertThat(disclosed.attributes()).isEqualTo(values);
    assertThat(disclosed.disclosure().pseudonym()).isEqualTo(hidden.disclosure().pseudonym());
    Samples.prepare(card, issuer.request(), 1);
    assertThat(card.show(issuer.request()).prepared()).isTrue();
  }

  @CardTest({UPROVE_P256, UPROVE_2048})
  void otherChipsTakeTheirOwnRoutes(Rig rig) throws IOException {
    Devices.capable(rig.open());
    Quirk[][] chips = {
      {Quirk.NO_SPECIAL_MODULI, Quirk.T0}, {Quirk.PUBLIC_POWERS_ONLY, Quirk.STRIPS_LEADING_ZEROS}
    };
    for (Quirk[] chip : chips) {
      TestCard card = rig.blank(spec -> spec.with(chip[0]).with(chip[1])).personalise();
      Request request = Devices.issuer(rig).request("zone").pseudonym("library").commit("born");

      assertThat(Devices.stock(rig, card, 1).asUser().show(request).disclosure().commitments())
          .containsOnlyKeys("born");
    }
  }

  /** A bool is 0 or 1, which an engine would refuse as an exponent. */
  @CardTest({UPROVE_P256, UPROVE_2048})
  void theWorkDoesNotDependOnTheCommittedValue(Rig rig) throws IOException {
    TestCard card = Devices.capable(rig.open());
    Map<String, byte[]> empty = card.simulated().machine().save();
    Map<Long, Map<String, Long>> work = new HashMap<>();
    for (long zone : new long[] {0, 1, Long.MAX_VALUE}) {
      card.simulated().machine().load(empty);
      card.simulated().reset();
      Card session = card.asUser();
      Samples.issue(session, Devices.issuer(rig), Samples.valuesWith("zone", zone), 1);
      card.simulated().machine().seedRandom(1);
      Map<String, Long> counts = new HashMap<>();
      card.simulated().observe((function, term, count) -> counts.merge(term, count, Long::sum));
      session.show(Devices.issuer(rig).request().commit("zone").pseudonym("library"));
      work.put(zone, Map.copyOf(counts));
    }

    assertThat(work.get(0L))
        .isNotEmpty()
        .isEqualTo(work.get(1L))
        .isEqualTo(work.get(Long.MAX_VALUE));
  }

  @CardTest(UPROVE_P256)
  void neitherTheKeyNorAnOpeningLeavesAndThePoolKeepsNoOpening(Rig rig) throws IOException {
    TestCard card = Devices.capable(rig.open());
    Wiretap tap = new Wiretap(card);
    Card session = Card.connect(tap);
    session.verifyPin(Samples.PIN);
    HexFormat hex = HexFormat.of();
    String key = "17".repeat(32);
    String opening = "29".repeat(32);
    card.simulated().machine().supplyRandom(hex.parseHex(key));
    Samples.issue(session, Devices.issuer(rig), Samples.VALUES, 1);
    // The masks w_0, w_1 to w_5 and w_d come before o.
    card.simulated().machine().supplyRandom(hex.parseHex("35".repeat(7 * 32) + opening));

    Showing shown = session.show(Devices.issuer(rig).request().pseudonym("library").commit("zone"));

    // Without this, the rest would also hold of an opening that the card never drew.
    Element g1 = TokenSale.key(rig).verifyingKey().parameters().generators().get(1);
    Element zone = TokenSale.group(rig).generator().pow(BigInteger.TWO);
    byte[] commitment = zone.times(g1.pow(new BigInteger(opening, 16))).cardBytes();
    assertThat(shown.disclosure().commitments()).containsEntry("zone", hex.formatHex(commitment));
    assertThat(tap.exchanges())
        .map(exchange -> hex.formatHex(exchange.response()))
        .noneMatch(reply -> reply.contains(key) || reply.contains(opening));
    assertThat(card.simulated().machine().save().values())
        .map(hex::formatHex)
        .anyMatch(field -> field.contains(key))
        .noneMatch(field -> field.contains(opening));
  }

  @CardTest(UPROVE_P256)
  void theIssuerStopsAtAWrongProofOfTheKey(Rig rig) throws IOException {
    TestCard card = Devices.capable(rig.open());
    Wiretap tap = new Wiretap(card);
    Card session = Card.connect(tap);
    session.verifyPin(Samples.PIN);
    tap.changeResponses(
        response -> {
          if (response.length > 100) {
            response[response.length - 3] ^= 1;
          }
          return response;
        });

    assertThatThrownBy(() -> Samples.issue(session, Devices.issuer(rig), Samples.VALUES, 1))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("Device key");
    assertThat(card.asUser().list().value()).isEmpty();
  }

  @CardTest({UPROVE_P256, UPROVE_2048})
  void theLogHasTheShowingItsCommitmentsAndItsScope(Rig rig) throws IOException {
    Card card = Devices.stock(rig, rig.open(), 1).asUser();
    card.setLog(true);
    card.show(Devices.issuer(rig).request("zone").pseudonym("library").commit("student"));

    HexFormat hex = HexFormat.of();
    String type = Devices.issuer(rig).publicHalf().typeId().substring(0, 16);
    String scope = hex.formatHex(Octets.sha256("libraryggen\0\1".getBytes(UTF_8)), 0, 8);
    String nowhere = "00".repeat(9);
    assertThat(hex.formatHex(Expect.status(StatusWord.OK, card, Instruction.LOG.with(0))))
        .isEqualTo(type + "0002" + nowhere + type + "8008" + nowhere + scope + "8000" + nowhere);
  }

  /** An abandoned issuance leaves nothing else by which a holder could tell. */
  @CardTest({UPROVE_P256, UPROVE_2048})
  void theLogHasEachTimeThatTheKeyIdentifiedTheCard(Rig rig) throws IOException {
    Card card = Devices.capable(rig.open()).asUser();
    card.setLog(true);
    Devices.load(rig, card);
    Expect.status(StatusWord.OK, card, Devices.STEP);
    Samples.issue(card, Devices.issuer(rig), Samples.VALUES, 2);

    String pseudonymWithoutScope = "00".repeat(8) + "8000" + "00".repeat(9);
    assertThat(
            HexFormat.of().formatHex(Expect.status(StatusWord.OK, card, Instruction.LOG.with(0))))
        .isEqualTo(pseudonymWithoutScope.repeat(2));
  }

  @CardTest(UPROVE_P256)
  void aPowerCutInAShowingCostsOneTokenAtMost(Rig rig) throws IOException {
    TestCard card = Devices.stock(rig, rig.open(), 3);
    Request zone = Devices.issuer(rig).request("zone");
    String known = pseudonym(card.asUser(), zone, "library");

    new PowerCuts(card)
        .every(5)
        .leaveOldOrNew(
            card::asUser,
            session -> session.show(zone.pseudonym("library").commit("born")),
            () -> assertThat(pseudonym(card.asUser(), zone, "library")).isEqualTo(known));
  }

  @CardTest(UPROVE_P256)
  void aPowerCutWhileTheKeyIsDrawnLeavesAWholeKeyOrNone(Rig rig) throws IOException {
    TestCard card = Devices.capable(rig.open());
    Issuer issuer = Devices.issuer(rig);

    new PowerCuts(card)
        .every(2)
        .sweep(
            () -> {
              Card session = card.asUser();
              Devices.load(rig, session);
              return session;
            },
            session -> Expect.status(StatusWord.OK, session, Devices.STEP),
            () ->
                assertThat(pseudonym(Devices.stock(rig, card, 1).asUser(), issuer.request(), "a"))
                    .hasSize(64));
  }
}
