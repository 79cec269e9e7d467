package org.veilcard.conformance.compound;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.veilcard.card.Card;
import org.veilcard.card.CardInfo.ProofKind;
import org.veilcard.card.wire.Instruction;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.PowerCuts;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.conformance.fixture.TestCard;
import org.veilcard.conformance.fixture.Wiretap;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Offer;
import org.veilcard.credentials.PublicInspector;
import org.veilcard.credentials.Request;
import org.veilcard.simulator.meter.WorkTally;

/** A reader that times a card learns nothing about its hidden values. */
class ConstantStepsTest {
  private static final List<Map<String, Object>> PEOPLE =
      List.of(
          Map.of("name", "", "born", "0001-01-01", "points", 0),
          Map.of("name", "N".repeat(128), "born", "9999-12-31", "points", 1),
          Map.of("name", "Zoë", "born", "1990-01-31", "points", Long.MAX_VALUE));

  @CardTest
  void equalitiesPseudonymsAndCarryOver(Rig rig) throws IOException {
    Town town = new Town(rig, ProofKind.PSEUDONYMS);
    Issuer copy = town.issuer("copy", "name:text:nogate,points:int");
    Offer offer =
        copy.offer(Map.of())
            .after(town.id.request())
            .carry("name", "name")
            .carry("points", "points");
    Request equal =
        town.id
            .request()
            .and(copy.request())
            .where("id.name = copy.name")
            .where("id.points = copy.points")
            .pseudonym("shop");
    compare(
        cards(town),
        card -> {
          card.issue(offer);
          card.show(equal);
        });
  }

  @CardTest
  void inequalitiesAndInspections(Rig rig) throws IOException {
    Town town = new Town(rig, ProofKind.INEQUALITIES, ProofKind.INSPECTION);
    PublicInspector court = Town.inspector().publicHalf();
    Request request =
        town.id
            .request()
            .where("points >= 0")
            .where("born <= 9999-12-31")
            .inspect("points", court, "audit")
            .inspect("name", court, "audit");
    compare(cards(town), card -> card.show(request));
  }

  /** Each card has another handle, and all pass the same revocation. */
  @CardTest
  void witnessesAndTheirProofs(Rig rig) throws IOException {
    Town town = new Town(rig, ProofKind.REVOCATION);
    List<TestCard> cards = cards(town);
    for (int i = 0; i < cards.size(); i++) {
      town.join(cards.get(i), "member " + i);
    }
    town.reserve("other");
    town.club.revoke("other");
    compare(
        cards,
        card -> {
          card.updateWitness(town.club.publicHalf());
          card.show(town.club.request().unrevoked());
        });
  }

  /** The meter counts a division as one step, but on a chip its time may vary. */
  @CardTest
  void aWitnessIsNeverDivided(Rig rig) throws IOException {
    Town town = new Town(rig, ProofKind.REVOCATION);
    TestCard subject = town.card();
    town.join(subject, "ours");
    town.reserve("other");
    town.club.revoke("other");
    Card card = subject.asUser();
    WorkTally tally = new WorkTally();
    subject.simulated().observe(tally);

    card.updateWitness(town.club.publicHalf());

    List<String> functions = new ArrayList<>();
    tally.addTo((function, term, count) -> functions.add(function));
    assertThat(functions).contains("Bytes.combine").doesNotContain("Bytes.divide");
  }

  private static List<TestCard> cards(Town town) throws IOException {
    List<TestCard> cards = new ArrayList<>();
    for (Map<String, Object> person : PEOPLE) {
      cards.add(town.card(person));
    }
    return cards;
  }

  private static void compare(List<TestCard> cards, PowerCuts.Operation operation)
      throws IOException {
    List<Map<String, Map<String, Long>>> outlines = new ArrayList<>();
    for (TestCard card : cards) {
      outlines.add(outline(card, operation));
    }
    assertThat(outlines.get(0).values()).anyMatch(counts -> !counts.isEmpty());
    for (Map<String, Map<String, Long>> other : outlines) {
      assertThat(other).usingRecursiveComparison().isEqualTo(outlines.get(0));
    }
  }

  /** Leaves out the commands that hash DER, whose length varies with public numbers. */
  private static Map<String, Map<String, Long>> outline(
      TestCard subject, PowerCuts.Operation operation) throws IOException {
    Wiretap tap = new Wiretap(subject);
    Card card = Card.connect(tap);
    card.verifyPin(Samples.PIN);
    Map<String, WorkTally> tallies = new LinkedHashMap<>();
    tap.changeCommands(
        apdu -> {
          int ins = apdu[1] & 0xFF;
          WorkTally tally = new WorkTally();
          if (ins != Instruction.CHALLENGE.ins()
              && !(ins == Instruction.ISSUE_STEP.ins() && apdu[3] == 4)) {
            tallies.put("%d: %02X %02X".formatted(tallies.size(), ins, apdu[3]), tally);
          }
          subject.simulated().observe(tally);
          return apdu;
        });
    operation.run(card);
    Map<String, Map<String, Long>> outline = new LinkedHashMap<>();
    tallies.forEach((command, tally) -> outline.put(command, tally.counts()));
    return outline;
  }
}
