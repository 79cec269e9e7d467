package org.veilcard.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.veilcard.conformance.fixture.Samples.ADMIN_PIN;
import static org.veilcard.credentials.Scheme.BBS;
import static org.veilcard.credentials.Scheme.IDEMIX_1024;
import static org.veilcard.credentials.Scheme.IDEMIX_2048;
import static org.veilcard.credentials.Scheme.UPROVE_P256;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.veilcard.card.Card;
import org.veilcard.card.CardProgress;
import org.veilcard.card.CardStatus;
import org.veilcard.card.Result;
import org.veilcard.card.spi.ShowCommands;
import org.veilcard.card.wire.Commands;
import org.veilcard.card.wire.StatusWord;
import org.veilcard.conformance.fixture.CardState;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.Expect;
import org.veilcard.conformance.fixture.PowerCuts;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.conformance.fixture.TestCard;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Request;
import org.veilcard.simulator.SimulatedCard;

/** PREPARE, and the rule that a prepared showing answers one challenge and no more. */
class PreparedShowingTest {
  @CardTest({IDEMIX_1024, UPROVE_P256, BBS})
  void aPreparedShowingServesItsOwnDisclosureSetOnce(Rig rig) throws IOException {
    TestCard card = rig.openWithPass(4);
    Request zone = rig.request("zone");
    List<CardProgress> reports = new ArrayList<>();
    Result<Integer> result = card.asUser().prepare(zone, 2, reports::add);
    assertThat(result.value()).isEqualTo(2);
    assertThat(reports).extracting(CardProgress::done).containsExactly(1, 2);
    assertThat(reports.get(0).timeLeft()).isPositive();
    assertThat(reports.get(1).timeLeft()).isZero();
    assertThat(result.transcript().exchanges())
        .allSatisfy(exchange -> assertThat(exchange.response()).hasSize(2));

    Card reader = card.connect();
    assertThat(reader.show(rig.request("zone", "student")).prepared()).isFalse();
    assertThat(reader.show(zone).prepared()).isTrue();
    assertThat(reader.show(zone).prepared()).isTrue();
    assertThat(reader.show(zone).prepared()).isFalse();
  }

  @CardTest({IDEMIX_1024, UPROVE_P256, BBS})
  void aCredentialHasFourShelves(Rig rig) throws IOException {
    Card card = rig.openWithPass(6).asUser();
    byte[] type = ShowCommands.typeId(rig.request());
    Expect.status(StatusWord.NO_CREDENTIAL, card, Commands.prepare(new byte[32], 0x0001));
    Expect.status(StatusWord.MALFORMED, card, Commands.prepare(type, 0x0001));
    Expect.status(StatusWord.MALFORMED, card, Commands.prepare(type, 0x0040));
    List<Request> requests = Samples.everyRequest(rig.issuer());
    for (Request request : requests.subList(0, 4)) {
      Samples.prepare(card, request, 1);
    }
    Expect.refusal(StatusWord.FULL, () -> Samples.prepare(card, requests.get(4), 1));
    card.show(requests.get(2));
    Samples.prepare(card, requests.get(4), 1);
    for (int i : new int[] {0, 1, 3, 4}) {
      assertThat(card.show(requests.get(i)).prepared()).isTrue();
    }
  }

  @CardTest
  void discardingReplacingAndRemovingEachEmptyTheShelf(Rig rig) throws IOException {
    TestCard card = rig.openWithPass(1);
    CardState unprepared = card.state();
    Request zone = rig.request("zone");
    List<PowerCuts.Operation> ways =
        List.of(
            session -> session.discardPrepared(zone),
            session -> rig.issue(session, 1),
            session -> {
              session.verifyAdminPin(ADMIN_PIN);
              session.remove(rig.issuer().publicHalf().typeId());
              rig.issue(session, 1);
            });
    for (PowerCuts.Operation way : ways) {
      Samples.prepare(card.asUser(), zone, 2);
      way.run(card.asUser());
      assertThat(card.state()).isEqualTo(unprepared);
      assertThat(card.connect().show(zone).prepared()).isFalse();
    }
  }

  @CardTest({IDEMIX_1024, UPROVE_P256, BBS})
  void pullingTheCardKeepsThoseFinished(Rig rig) throws IOException {
    TestCard card = rig.openWithPass(5);
    SimulatedCard simulated = card.simulated();
    Card session = card.asUser();
    assertThatThrownBy(
            () ->
                session.prepare(
                    rig.request("zone"),
                    5,
                    progress -> {
                      if (progress.done() == 2) {
                        simulated.cutPowerAfter(1, true);
                      }
                    }))
        .isInstanceOf(IOException.class);
    simulated.reset();
    assertThat(card.state().prepared()).isEqualTo(2);
  }

  @CardTest(IDEMIX_2048)
  void aPoolOf63KilobytesHoldsThirtyAndAFullCardSaysSo(Rig rig) throws IOException {
    TestCard card = rig.openWithPass(1);
    Card session = card.asUser();
    Request request = rig.request("zone", "student");
    CardStatus before = session.status().value();
    int held = Samples.prepare(session, request, 1000);
    // The pool may have another size, and its credential takes the same room in any.
    long each = (before.freeBytes() - session.status().value().freeBytes()) / held;
    long room = 63 * 1024 - (before.poolBytes() - before.freeBytes());
    assertThat(room / each).as(held + " held, of " + each + " bytes").isGreaterThanOrEqualTo(30);
    assertThat(held).isEqualTo(before.freeBytes() / each);

    CardState full = card.state();
    Expect.refusal(StatusWord.FULL, () -> Samples.prepare(card.asUser(), request, 1));
    Issuer other = Samples.issuer(rig.scheme(), CredentialType.parse("other", "zone:int"));
    Expect.refusal(StatusWord.FULL, () -> card.asUser().issue(other, Map.of("zone", 1)));
    assertThat(card.state()).isEqualTo(full);
    assertThat(card.connect().show(rig.request("name")).prepared())
        .as("a full card still shows")
        .isFalse();
    assertThat(card.connect().show(request).prepared()).isTrue();
  }

  @CardTest({IDEMIX_1024, UPROVE_P256, BBS})
  void noOrderOfCommandsResetsAndCutsGetsTwoAnswers(Rig rig) throws IOException {
    new Gauntlet(rig, 1).run(40);
  }

  @Tag("exhaustive")
  @CardTest({IDEMIX_1024, UPROVE_P256, BBS})
  void noLongOrderDoesEither(Rig rig) throws IOException {
    new Gauntlet(rig, 2).run(300);
  }
}
