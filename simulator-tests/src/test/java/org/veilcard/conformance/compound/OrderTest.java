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
import org.veilcard.card.internal.Issuance;
import org.veilcard.card.internal.Prover;
import org.veilcard.card.internal.Session;
import org.veilcard.card.internal.Witnesses;
import org.veilcard.card.internal.idemix.CompoundProver;
import org.veilcard.card.internal.wire.Command;
import org.veilcard.card.internal.wire.Commands;
import org.veilcard.card.internal.wire.Instruction;
import org.veilcard.card.internal.wire.Status;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.Expect;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.conformance.fixture.TestCard;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.internal.Internals;
import org.veilcard.credentials.internal.request.Field;
import org.veilcard.credentials.internal.request.Statement;

/** The course of a proof. A mask that met two challenges would give its secret away. */
class OrderTest {
  @CardTest
  void takesStatementsThenOneChallengeThenResponses(Rig rig) throws IOException {
    Town town = new Town(rig);
    Card card = town.card().connect();
    Command begin = Raw.begin(rig.scheme());
    Command statement = Raw.credential(town.id.request());
    Command more = Instruction.CHALLENGE.with(0, new byte[256]);

    assertOutOfOrder(card, List.of(), statement, more, CHALLENGE, MASTER_RESPONSE);
    assertOutOfOrder(card, List.of(begin), MASTER_RESPONSE);
    assertOutOfOrder(card, List.of(begin, more), statement, MASTER_RESPONSE);
    assertOutOfOrder(card, List.of(begin, CHALLENGE), statement, more, CHALLENGE);
    assertOutOfOrder(card, List.of(begin, CHALLENGE, MASTER_RESPONSE), statement, more, CHALLENGE);
  }

  @CardTest
  void repeatsAResponseButNeverAChallenge(Rig rig) throws IOException {
    Card card = new Town(rig).card().connect();
    byte[] first = send(card, Raw.begin(rig.scheme()), CHALLENGE);
    byte[] response = send(card, MASTER_RESPONSE);
    assertThat(send(card, MASTER_RESPONSE)).isEqualTo(response);

    assertThat(send(card, Raw.begin(rig.scheme()), CHALLENGE)).isNotEqualTo(first);
    // With the same mask, two responses would agree in their top 80 bits.
    assertThat(Arrays.copyOf(send(card, MASTER_RESPONSE), 9))
        .isNotEqualTo(Arrays.copyOf(response, 9));
  }

  @CardTest
  void anyOtherCommandOrRefusalEndsTheProof(Rig rig) throws IOException {
    Town town = new Town(rig);
    TestCard subject = town.card();
    Command begin = Raw.begin(rig.scheme());
    List<Command> others =
        List.of(
            Instruction.DESCRIBE.with(0),
            Commands.verify(Commands.USER_PIN, Samples.PIN),
            Commands.listEntry(0),
            Prover.showCommand(town.id.request(), new byte[16]),
            Instruction.WITNESS.with(0, new byte[32]),
            Instruction.RESPOND.with(9),
            Instruction.RESPOND.with(1, new byte[32]),
            Instruction.COMMIT.with(1, new byte[34]),
            new Command(0x80, 0x7E, 0, 0, new byte[1]),
            Session.SELECT);
    Card card = subject.connect();
    for (Command other : others) {
      send(card, begin);
      Session.of(card).exchange(other);
      Expect.status(Status.WRONG_STATE, card, CHALLENGE);
      send(card, begin, CHALLENGE);
      Session.of(card).exchange(other);
      Expect.status(Status.WRONG_STATE, card, MASTER_RESPONSE);
    }

    send(card, begin, CHALLENGE);
    subject.simulated().reset();
    Expect.status(Status.WRONG_STATE, subject.connect(), MASTER_RESPONSE);
  }

  @CardTest
  void boundsTheChallenge(Rig rig) throws IOException {
    Card card = new Town(rig).card().connect();
    Command begin = Raw.begin(rig.scheme());
    for (Command wrong :
        List.of(
            Instruction.CHALLENGE.with(1, new byte[41]),
            Instruction.CHALLENGE.with(0, new byte[255]))) {
      send(card, begin);
      Expect.status(Status.WRONG_LENGTH, card, wrong);
    }
    for (int commands : List.of(32, 33)) {
      send(card, begin);
      for (int i = 1; i < commands; i++) {
        send(card, Instruction.CHALLENGE.with(0, new byte[256]));
      }
      Expect.status(commands == 32 ? Status.OK : Status.WRONG_LENGTH, card, CHALLENGE);
    }
  }

  @CardTest
  void commitsForAnIssuanceOnlyInItsPlace(Rig rig) throws IOException {
    Town town = new Town(rig);
    Card card = town.card().asUser();
    Command begin = Raw.begin(rig.scheme());
    Command commit = Instruction.COMMIT.with(Statement.ISSUANCE, new byte[32]);
    Command respond = Instruction.RESPOND.with(3, new byte[32]);
    Issuer badge = town.issuer("badge", "points:int");
    Issuance issuance = new Issuance(Session.of(card), badge.publicHalf());
    Map<Integer, Field> carried = Map.of(1, Field.of(town.id.publicHalf(), "points"));

    assertOutOfOrder(card, List.of(begin), commit);
    List<List<Command>> wrongCourses =
        List.of(
            List.of(Instruction.ISSUE_STEP.with(0, new byte[48])),
            List.of(begin, CHALLENGE, respond),
            List.of(begin, commit, begin, CHALLENGE, respond),
            List.of(begin, commit, CHALLENGE, respond, MASTER_RESPONSE));
    for (List<Command> course : wrongCourses) {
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
    List<Command> witness = Witnesses.commands(town.club.publicHalf(), ZERO, TWO, TWO);
    assertOutOfOrder(card, List.of(), witness.get(1), witness.get(2));
    assertOutOfOrder(card, witness.subList(0, 1), witness.get(2));

    Request request = town.id.request().inspect("points", Town.inspector().publicHalf(), "audit");
    Statement modulus = Internals.clauses(request).inspections().get(0).keyStatements().get(0);
    assertOutOfOrder(
        card,
        List.of(Raw.begin(rig.scheme()), CompoundProver.command(modulus)),
        Raw.credential(request),
        CHALLENGE);
  }

  private static void assertOutOfOrder(Card card, List<Command> start, Command... wrong)
      throws IOException {
    for (Command command : wrong) {
      send(card, start.toArray(Command[]::new));
      Expect.status(Status.WRONG_STATE, card, command);
    }
  }
}
