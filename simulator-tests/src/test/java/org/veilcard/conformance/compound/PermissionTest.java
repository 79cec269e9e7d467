package org.veilcard.conformance.compound;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.veilcard.conformance.compound.Raw.send;

import java.io.IOException;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.veilcard.card.Card;
import org.veilcard.card.CardInfo.ProofKind;
import org.veilcard.card.LogRecord;
import org.veilcard.card.LogRecord.Kind;
import org.veilcard.card.spi.IssuanceCommands;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.StatusWord;
import org.veilcard.card.wire.WireCommand;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.Expect;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.conformance.fixture.TestCard;
import org.veilcard.conformance.fixture.Wiretap;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.spi.Octets;

/** Each clause could read a hidden value or name the card, so each needs leave and is logged. */
class PermissionTest {
  @CardTest
  void eachClauseOnAGuardedAttributeOrThatNamesTheCardNeedsThePin(Rig rig) throws IOException {
    Town town = new Town(rig);
    TestCard subject = town.card();
    subject.asUser().issue(town.pass, Samples.VALUES);
    Set<ProofKind> has = subject.connect().info().proofs();
    Request id = town.id.request();
    Request both = id.and(town.pass.request());
    Map<Request, ProofKind> guarded = new LinkedHashMap<>();
    guarded.put(town.id.request("born").and(town.pass.request()), ProofKind.COMPOUND);
    guarded.put(both.where("id.born = pass.born"), ProofKind.COMPOUND);
    guarded.put(id.where("born = 1990-01-31"), ProofKind.COMPOUND);
    guarded.put(id.where("born = 1990-01-30"), ProofKind.COMPOUND);
    guarded.put(Request.ofPseudonym("shop"), ProofKind.PSEUDONYMS);
    guarded.put(id.where("born > 2000-01-01"), ProofKind.INEQUALITIES);
    guarded.put(id.inspect("born", Town.inspector().publicHalf(), "age"), ProofKind.INSPECTION);

    Card stranger = subject.asAdmin();
    guarded.forEach(
        (request, kind) -> {
          assertThat(request.needsPin()).isTrue();
          Expect.refusal(
              has.contains(kind) ? StatusWord.NOT_ALLOWED : StatusWord.UNSUPPORTED,
              () -> stranger.show(request));
        });
    assertThat(stranger.show(both.where("id.name = pass.name")).attributes()).isEmpty();
  }

  @CardTest
  void revocationNeedsThePinAtADeskToo(Rig rig) throws IOException {
    Town town = new Town(rig, ProofKind.REVOCATION);
    TestCard subject = town.operatorCard();
    Expect.refusal(
        StatusWord.NOT_ALLOWED, () -> subject.asDesk().issue(town.club.offer(Town.MEMBER)));
    assertThat(town.club.references()).isEmpty();
    assertThat(subject.state().credentials()).hasSize(1);

    town.join(subject, "ours");
    assertThat(
            subject
                .asHolder()
                .audit(List.of(town.club.publicHalf()), Samples.desk().published())
                .value()
                .findings())
        .anyMatch(finding -> finding.text().contains("a witness for a published accumulator"));
    Card desk = subject.asDesk();
    Expect.refusal(StatusWord.NOT_ALLOWED, () -> desk.show(town.club.request().unrevoked()));
    Expect.refusal(StatusWord.NOT_ALLOWED, () -> desk.updateWitness(town.club.publicHalf()));
    assertThat(desk.show(town.club.request("level").allowRevoked()).attributes())
        .containsEntry("level", 3L);
  }

  @CardTest
  void gatesAndTheHoldersChannelGetNothing(Rig rig) throws IOException {
    Town town = new Town(rig);
    TestCard subject = town.operatorCard();
    Request request = town.id.request().where("points = 41");
    assertThat(subject.asDesk().show(request).disclosure().proved()).hasSize(1);

    Expect.refusal(StatusWord.NOT_ALLOWED, () -> subject.asGate().show(request));
    Expect.refusal(StatusWord.NOT_ALLOWED, () -> subject.asHolder().show(request));
    Card gate = subject.asGate();
    for (WireCommand command : List.of(Raw.CHALLENGE, Raw.MASTER_RESPONSE)) {
      Expect.status(StatusWord.NOT_ALLOWED, gate, command);
    }
    assertThatThrownBy(() -> Samples.entry(Samples.NOON, request))
        .isInstanceOf(BadInputException.class);
    assertThatThrownBy(() -> Samples.prepare(subject.asDesk(), request, 1))
        .isInstanceOf(BadInputException.class);
  }

  @CardTest
  void aCarriedValueKeepsItsGuardAndItsKind(Rig rig) throws IOException {
    Town town = new Town(rig);
    TestCard subject = town.operatorCard();

    assertCarry(StatusWord.OK, subject.asUser(), town, "born", "x:date:pin");
    assertCarry(StatusWord.NOT_ALLOWED, subject.asDesk(), town, "born", "x:date:pin");
    assertCarry(StatusWord.NOT_ALLOWED, subject.asUser(), town, "born", "x:date:nogate");
    assertCarry(StatusWord.OK, subject.asDesk(), town, "name", "x:text:nogate");
    assertCarry(StatusWord.NOT_ALLOWED, subject.asUser(), town, "name", "x:text");
    assertCarry(StatusWord.MALFORMED, subject.asUser(), town, "name", "x:int:pin");
    assertCarry(StatusWord.MALFORMED, subject.asUser(), town, "points", "x:text");
  }

  @CardTest
  void logsWhatWasShownAndAskedEvenIfItIsFalse(Rig rig) throws IOException {
    Town town = new Town(rig, ProofKind.PSEUDONYMS);
    Card card = town.card().asUser();
    card.setLog(true);
    String id = town.id.publicHalf().typeId().substring(0, 16);
    byte[] w = Octets.sha256("shopggen\0\1".getBytes(UTF_8));

    card.show(town.id.request("name").where("points = 41").pseudonym("shop"));
    Expect.refusal(
        StatusWord.FALSE_STATEMENT, () -> card.show(town.id.request().where("born = 2000-01-01")));
    card.issue(
        town.issuer("badge", "n:int")
            .offer(Map.of())
            .after(town.id.request())
            .carry("n", "points"));
    assertThat(card.log().value())
        .containsExactly(
            logged(id, Kind.SHOWN),
            logged(id, Kind.ASKED, 3),
            logged(id, Kind.ASKED, 2),
            logged(id, Kind.SHOWN),
            logged(HexFormat.of().formatHex(w, 0, 8), Kind.PSEUDONYM),
            logged(id, Kind.ASKED, 3),
            logged(id, Kind.SHOWN, 1));
  }

  @CardTest
  void logsInequalitiesAndInspectionsAndAnswersNoQuestionUnlogged(Rig rig) throws IOException {
    Town town = new Town(rig, ProofKind.INEQUALITIES, ProofKind.INSPECTION);
    TestCard subject = town.card();
    Card card = subject.asUser();
    card.setLog(true);
    String id = town.id.publicHalf().typeId().substring(0, 16);
    card.show(
        town.id
            .request()
            .where("points > 1")
            .inspect("name", Town.inspector().publicHalf(), "why"));

    Card stranger = subject.connect();
    send(stranger, Raw.begin(rig.scheme()), Raw.CHALLENGE);
    byte[] truth = send(stranger, gapResponse(town, "points >= 41"));
    assertThat(send(stranger, gapResponse(town, "points >= 42"))).hasSameSizeAs(truth);
    Expect.status(StatusWord.NOT_ALLOWED, stranger, gapResponse(town, "born >= 1900-01-01"));
    assertThat(subject.state().log())
        .containsExactly(
            logged(id, Kind.ASKED, 1), logged(id, Kind.ASKED, 3), logged(id, Kind.SHOWN));
  }

  @CardTest
  void whatACardLacksIsRefusedByNameBeforeAnythingIsSent(Rig rig) throws IOException {
    Town town = new Town(rig);
    Wiretap tap = new Wiretap(town.card());
    tap.changeResponses(
        response -> {
          // The proofs byte ends a description, which ends a reply to SELECT or DESCRIBE.
          if (response.length > 2) {
            response[response.length - 3] = 0;
          }
          return response;
        });
    Card card = Card.connect(tap);
    tap.exchanges().clear();

    Request id = town.id.request();
    Map<String, ThrowingCallable> wishes =
        Map.of(
            "compound proofs", () -> card.show(id.where("points = 1")),
            "pseudonyms", () -> card.show(Request.ofPseudonym("shop")),
            "inequalities", () -> card.show(id.where("points > 1")),
            "inspection", () -> card.show(id.inspect("name", Town.inspector().publicHalf(), "why")),
            "revocation", () -> card.issue(town.club.offer(Town.MEMBER)));
    wishes.forEach(
        (name, wish) ->
            assertThat(Expect.refusal(StatusWord.UNSUPPORTED, wish)).hasMessageContaining(name));
    assertThat(tap.exchanges()).isEmpty();
  }

  private static WireCommand gapResponse(Town town, String condition) {
    return Instruction.RESPOND.with(4, Raw.condition(town.id, condition).data());
  }

  /** Asks the card directly, as the library would refuse some of these itself. */
  private static void assertCarry(int status, Card card, Town town, String source, String target)
      throws IOException {
    PublicIssuer issuer = town.issuer("badge", target).publicHalf();
    IssuanceCommands issuance = new IssuanceCommands(card.session(), issuer);
    IssuanceCommands.Opening opening = issuance.begin(0);
    List<byte[]> elements = issuer.verifyingKey().elements();
    for (int i = 0; opening.keyNeeded() && i < elements.size(); i++) {
      send(card, Instruction.ISSUE_KEY.with(i, elements.get(i)));
    }
    byte[] carry = Octets.join(new byte[] {(byte) 0xFF}, Raw.attribute(town.id, source));
    Expect.status(status, card, Instruction.ISSUE_VALUES.with(0, carry));
  }

  private static LogRecord logged(String prefix, Kind kind, Integer... attributes) {
    return new LogRecord(prefix, List.of(attributes), LogRecord.Role.NONE, Optional.empty(), kind);
  }
}
