package org.veilcard.conformance.compound;

import static java.math.BigInteger.TWO;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.veilcard.conformance.compound.Raw.CHALLENGE;
import static org.veilcard.conformance.compound.Raw.MASTER_RESPONSE;
import static org.veilcard.conformance.compound.Raw.send;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.veilcard.card.Card;
import org.veilcard.card.CardInfo.ProofKind;
import org.veilcard.card.idemix.CompoundProver;
import org.veilcard.card.idemix.WitnessCommands;
import org.veilcard.card.spi.IssuanceCommands;
import org.veilcard.card.spi.ShowCommands;
import org.veilcard.card.wire.Commands;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.StatusWord;
import org.veilcard.card.wire.WireCommand;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.Expect;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.conformance.fixture.TestCard;
import org.veilcard.credentials.AttributeRef;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.idemix.CompoundStatement;

/** The course of a proof. A mask that met two challenges would give its secret away. */
class OrderTest {
  @CardTest
  void takesStatementsThenOneChallengeThenResponses(Rig rig) throws IOException {
    Town town = new Town(rig);
    Card card = town.card().connect();
    WireCommand begin = Raw.begin(rig.scheme());
    WireCommand statement = Raw.credential(town.id.request());
    WireCommand more = Instruction.CHALLENGE.with(0, new byte[256]);

    assertOutOfOrder(card, List.of(), statement, more, CHALLENGE, MASTER_RESPONSE);
    assertOutOfOrder(card, List.of(begin), MASTER_RESPONSE);
    assertOutOfOrder(card, List.of(begin, more), statement, MASTER_RESPONSE);
    assertOutOfOrder(card, List.of(begin, CHALLENGE), statement, more, CHALLENGE);
    assertOutOfOrder(card, List.of(begin, CHALLENGE, MASTER_RESPONSE), statement, more, CHALLENGE);
  }

  @CardTest
  void givesEachProofFreshMasks(Rig rig) throws IOException {
    Card card = new Town(rig).card().connect();
    byte[] first = send(card, Raw.begin(rig.scheme()), CHALLENGE);
    byte[] response = send(card, MASTER_RESPONSE);

    assertThat(send(card, Raw.begin(rig.scheme()), CHALLENGE)).isNotEqualTo(first);
    // With the same mask, two responses would agree in their top 80 bits.
    assertThat(Arrays.copyOf(send(card, MASTER_RESPONSE), 9))
        .isNotEqualTo(Arrays.copyOf(response, 9));
  }

  @CardTest
  void anyOtherCommandOrRefusalEndsTheProof(Rig rig) throws IOException {
    Town town = new Town(rig);
    TestCard subject = town.card();
    WireCommand begin = Raw.begin(rig.scheme());
    List<WireCommand> others =
        List.of(
            Instruction.DESCRIBE.with(0),
            Commands.verify(Commands.USER_PIN, Samples.PIN),
            Commands.listEntry(0),
            ShowCommands.showCommand(town.id.request(), new byte[16]),
            Instruction.WITNESS.with(0, new byte[32]),
            Instruction.RESPOND.with(9),
            Instruction.RESPOND.with(1, new byte[32]),
            Instruction.COMMIT.with(1, new byte[34]),
            new WireCommand(0x80, 0x7E, 0, 0, new byte[1]),
            Commands.SELECT);
    Card card = subject.connect();
    for (WireCommand other : others) {
      send(card, begin);
      card.session().exchange(other);
      Expect.status(StatusWord.WRONG_STATE, card, CHALLENGE);
      send(card, begin, CHALLENGE);
      card.session().exchange(other);
      Expect.status(StatusWord.WRONG_STATE, card, MASTER_RESPONSE);
    }

    send(card, begin, CHALLENGE);
    subject.simulated().reset();
    Expect.status(StatusWord.WRONG_STATE, subject.connect(), MASTER_RESPONSE);
  }

  @CardTest
  void boundsTheChallenge(Rig rig) throws IOException {
    Card card = new Town(rig).card().connect();
    WireCommand begin = Raw.begin(rig.scheme());
    for (WireCommand wrong :
        List.of(
            Instruction.CHALLENGE.with(1, new byte[41]),
            Instruction.CHALLENGE.with(0, new byte[255]))) {
      send(card, begin);
      Expect.status(StatusWord.WRONG_LENGTH, card, wrong);
    }
    for (int commands : List.of(32, 33)) {
      send(card, begin);
      for (int i = 1; i < commands; i++) {
        send(card, Instruction.CHALLENGE.with(0, new byte[256]));
      }
      Expect.status(commands == 32 ? StatusWord.OK : StatusWord.WRONG_LENGTH, card, CHALLENGE);
    }
  }

  @CardTest
  void commitsForAnIssuanceOnlyInItsPlace(Rig rig) throws IOException {
    Town town = new Town(rig);
    Card card = town.card().asUser();
    WireCommand begin = Raw.begin(rig.scheme());
    WireCommand commit = Instruction.COMMIT.with(CompoundStatement.ISSUANCE, new byte[32]);
    WireCommand respond = Instruction.RESPOND.with(3, new byte[32]);
    Issuer badge = town.issuer("badge", "points:int");
    IssuanceCommands issuance = new IssuanceCommands(card.session(), badge.publicHalf());
    Map<Integer, AttributeRef> carried = Map.of(1, AttributeRef.of(town.id.publicHalf(), "points"));

    assertOutOfOrder(card, List.of(begin), commit);
    List<List<WireCommand>> wrongCourses =
        List.of(
            List.of(Instruction.ISSUE_STEP.with(0, new byte[48])),
            List.of(begin, CHALLENGE, respond),
            List.of(begin, commit, begin, CHALLENGE, respond),
            List.of(begin, commit, CHALLENGE, respond, MASTER_RESPONSE));
    for (List<WireCommand> course : wrongCourses) {
      issuance.load(issuance.begin(0), List.of(new byte[0]), carried);
      int last = course.size() - 1;
      assertOutOfOrder(card, course.subList(0, last), course.get(last));
    }
    assertThat(card.list().value()).hasSize(1);
  }

  @CardTest
  void takesAWitnessAndAnInspectorsKeyOnlyInOrder(Rig rig) throws IOException {
    Town town = new Town(rig, ProofKind.REVOCATION, ProofKind.INSPECTION);
    TestCard subject = town.card();
    town.join(subject, "ours");
    Card card = subject.asUser();
    List<WireCommand> witness = WitnessCommands.commands(town.club.publicHalf(), ZERO, TWO, TWO);
    assertOutOfOrder(card, List.of(), witness.get(1), witness.get(2));
    assertOutOfOrder(card, witness.subList(0, 1), witness.get(2));

    Request request = town.id.request().inspect("points", Town.inspector().publicHalf(), "audit");
    CompoundStatement modulus =
        CompoundStatement.inspectorKey(request.clauses().inspections().get(0)).get(0);
    assertOutOfOrder(
        card,
        List.of(Raw.begin(rig.scheme()), CompoundProver.command(modulus)),
        Raw.credential(request),
        CHALLENGE);
  }

  private static void assertOutOfOrder(Card card, List<WireCommand> start, WireCommand... wrong)
      throws IOException {
    for (WireCommand command : wrong) {
      send(card, start.toArray(WireCommand[]::new));
      Expect.status(StatusWord.WRONG_STATE, card, command);
    }
  }
}
