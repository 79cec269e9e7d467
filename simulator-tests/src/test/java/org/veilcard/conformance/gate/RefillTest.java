package org.veilcard.conformance.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.veilcard.card.EntryReply.Readiness.PREPARED;
import static org.veilcard.card.EntryReply.Readiness.UNPREPARED;
import static org.veilcard.conformance.fixture.Samples.NOON;
import static org.veilcard.conformance.fixture.Samples.TICKET_VALUES;
import static org.veilcard.credentials.Scheme.BBS;
import static org.veilcard.credentials.Scheme.UPROVE_P256;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.veilcard.card.Card;
import org.veilcard.card.CardInfo;
import org.veilcard.card.EntryOutcome;
import org.veilcard.card.EntryReply.Readiness;
import org.veilcard.card.EntryRequest;
import org.veilcard.card.GateSession;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.PowerCuts;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.conformance.fixture.TestCard;
import org.veilcard.credentials.Capability;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Request;
import org.veilcard.simulator.meter.WorkTally;

/** Computing at the gate, and preparing the next tap after it has opened. */
class RefillTest {
  private long time = NOON;

  @CardTest({UPROVE_P256, BBS})
  void aTapPreparesTheNextAndNeedsNoDesk(Rig rig) throws IOException {
    TestCard card = stock(rig, rig.operator(), 4);
    Request absent = Samples.issuer(rig.scheme(), Samples.type("absent")).request();
    EntryRequest longest = Samples.entry(NOON, absent, absent, ticket(rig));
    GateSession gate = card.atGate();
    assertThat(gate.enter(longest, false).outcome()).isEqualTo(EntryOutcome.SHOWN);
    gate.acknowledge(true);
    gate.refill();
    assertThat(List.of(tap(rig, card, true), tap(rig, card, false), tap(rig, card, false)))
        .containsExactly(PREPARED, PREPARED, UNPREPARED);
    assertThat(card.state().credentials().get(0).tokens()).isZero();
  }

  @CardTest({UPROVE_P256, BBS})
  void onlyAnAdmittedShowingEarnsARefill(Rig rig) throws IOException {
    TestCard card = stock(rig, rig.operator(), 4);
    card.atGate().refill();
    GateSession unacknowledged = card.atGate();
    unacknowledged.enter(Samples.entry(NOON - 3600, ticket(rig)), false);
    unacknowledged.refill();
    GateSession turnedAway = card.atGate();
    assertThat(turnedAway.enter(Samples.entry(NOON, ticket(rig)), false).shown())
        .hasValueSatisfying(shown -> assertThat(shown.readiness()).isEqualTo(UNPREPARED));
    turnedAway.acknowledge(false);
    turnedAway.refill();
    assertThat(tap(rig, card, false)).isEqualTo(UNPREPARED);
  }

  @CardTest({UPROVE_P256, BBS})
  void aCardPulledAtAnyWriteLosesNothingButItsLastStep(Rig rig) throws IOException {
    TestCard card = stock(rig, rig.operator(), 3);
    List<GateSession> admitted = new ArrayList<>();
    List<Readiness> found = new ArrayList<>();
    new PowerCuts(card)
        .sweep(
            () -> {
              Card unused = card.connect();
              admitted.add(0, card.atGate());
              Samples.admit(admitted.get(0), Samples.entry(NOON, ticket(rig)));
              return unused;
            },
            unused -> admitted.get(0).refill(),
            () -> {
              found.add(tap(rig, card, false));
              assertThat(card.asHolder().entryCounts().value().unacknowledged()).isZero();
              assertThat(card.state().credentials().get(0).tokens())
                  .isEqualTo(rig.scheme().has(Capability.TOKENS) ? 1 : 0);
            });
    assertThat(found.subList(0, found.size() / 2)).isSorted();
    assertThat(Set.copyOf(found)).hasSize(rig.scheme() == BBS ? 3 : 2);
  }

  @CardTest({UPROVE_P256, BBS})
  void whatChangesTheTicketsDropsTheSpareShowing(Rig rig) throws IOException {
    TestCard card = stock(rig, rig.operator(), 1);
    // This refill has no token left, and works on the spent one, which must never be shown again.
    tap(rig, card, true);
    stock(rig, card, 4);
    assertThat(tap(rig, card, true)).isEqualTo(UNPREPARED);
    card.asGate().show(ticket(rig));
    assertThat(tap(rig, card, true)).isEqualTo(UNPREPARED);
    card.asDesk().list();
    card.atGate().inspect(Samples.entry(NOON, ticket(rig)));
    assertThat(tap(rig, card, true)).isEqualTo(PREPARED);
  }

  @CardTest({UPROVE_P256, BBS})
  void aFullCardAndOneWithoutAnotherTokenDoTheSameWork(Rig rig) throws IOException {
    TestCard spare = stock(rig, rig.operator(), 2);
    TestCard full = rig.blank(spec -> spec.withPoolPages(24)).personaliseForOperator();
    Issuer filler = Samples.issuer(UPROVE_P256, CredentialType.parse("filler", "zone:int"));
    Samples.issue(full.asDesk(), filler, TICKET_VALUES, 1);
    stock(rig, full, 3);
    assertThat(catchThrowable(() -> Samples.issue(full.asDesk(), filler, TICKET_VALUES, 24)))
        .as("more tokens than fit")
        .isNotNull();
    assertThat(full.state().status().freeBytes()).as("less than a credential").isLessThan(2048);

    List<Map<String, Long>> work = new ArrayList<>();
    for (TestCard card : List.of(spare, full)) {
      tap(rig, card, true);
      GateSession gate = card.atGate();
      Samples.admit(gate, Samples.entry(NOON, ticket(rig)));
      // Random numbers that are too large are drawn again, so both cards get the same.
      card.simulated().machine().seedRandom(1);
      WorkTally tally = new WorkTally();
      card.simulated().observe(tally);
      gate.refill();
      work.add(tally.counts());
    }
    assertThat(work.get(0)).isEqualTo(work.get(1));
  }

  /** A tap an hour after the last, and how ready it found the card. */
  private Readiness tap(Rig rig, TestCard card, boolean stays) throws IOException {
    time += 3600;
    GateSession gate = card.atGate();
    Readiness readiness = Samples.admit(gate, Samples.entry(time, ticket(rig))).readiness();
    if (stays) {
      gate.refill();
    }
    return readiness;
  }

  private static TestCard stock(Rig rig, TestCard card, int showings) throws IOException {
    assumeTrue(card.connect().info().features().contains(CardInfo.Feature.REFILL), "no REFILL");
    Samples.issue(card.asDesk(), Samples.ticketIssuer(rig.scheme()), TICKET_VALUES, showings);
    return card;
  }

  private static Request ticket(Rig rig) {
    return Samples.ticketIssuer(rig.scheme()).request("zone");
  }
}
