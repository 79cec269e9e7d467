package org.veilcard.conformance.operator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.veilcard.conformance.fixture.Samples.VALUES;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.veilcard.card.Card;
import org.veilcard.card.CardInfo.ProofKind;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.StatusWord;
import org.veilcard.card.wire.WireCommand;
import org.veilcard.conformance.compound.Raw;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.Expect;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Scheme;

/** A reader has one computation repeated under one seed, to average its power traces. */
class RepetitionTest {
  private static final Scheme SCHEME = Scheme.IDEMIX_1024;
  private static final Issuer PASS = Samples.issuer(SCHEME, Samples.PASS);
  private static final byte[] ID = Raw.typeId(PASS);
  private static final byte[] ZONE = Raw.attribute(PASS, "zone");
  private static final byte[] BOUND = Raw.bound(PASS, "zone", 0, 1);
  private static final WireCommand STATEMENT = Raw.commit(1, ID, new byte[2]);
  private static final WireCommand SECRET_RESPONSE = Instruction.RESPOND.with(0);

  @Test
  void theReleaseComputesTheSameNumbersAgain() throws IOException {
    for (Letter rider : Letter.enrolOnTheRelease()) {
      Card desk = rider.atStrangeDesk();
      desk.issue(PASS, VALUES);
      send(desk, Raw.begin(SCHEME));
      assertThat(send(desk, STATEMENT)).isEqualTo(send(desk, STATEMENT));
      send(desk, Raw.CHALLENGE);
      assertThat(send(desk, SECRET_RESPONSE)).isEqualTo(send(desk, SECRET_RESPONSE));
    }
  }

  @CardTest
  void eachStatementAndResponseRunsOnce(Rig rig) throws IOException {
    Card card = rig.operatorWithPass(1).asUser();
    byte[] two = new byte[32];
    two[31] = 2;
    List<WireCommand> moves =
        new ArrayList<>(
            List.of(
                STATEMENT,
                Raw.commit(2, ZONE, ZONE),
                Raw.commit(3, ZONE, two),
                Raw.commit(4, new byte[] {'a'}),
                SECRET_RESPONSE,
                Raw.respond(1, ID),
                Raw.respond(2, ZONE)));
    if (card.info().proofs().contains(ProofKind.INEQUALITIES)) {
      moves.addAll(
          List.of(
              Raw.commit(6, BOUND),
              Raw.respond(4, BOUND),
              Raw.respond(5, BOUND),
              Raw.respond(7, ZONE, new byte[32])));
    }
    for (WireCommand move : moves) {
      assertRefusedAfter(card, move, move);
    }
  }

  @CardTest
  void bytesThatDoNotChangeTheSecretsMakeNoNewCommand(Rig rig) throws IOException {
    Card card = rig.operatorWithPass(1).asUser();
    assertRefusedAfter(card, STATEMENT, Raw.commit(1, ID, new byte[] {0, 2}));
    assertRefusedAfter(card, Raw.commit(4, new byte[] {'a'}), Raw.commit(4, new byte[] {'b'}));
    assertRefusedAfter(card, SECRET_RESPONSE, Raw.respond(0, new byte[] {1}));
  }

  /** Another command comes in between, as a card might remember only the last. */
  private static void assertRefusedAfter(Card card, WireCommand first, WireCommand again)
      throws IOException {
    byte[] student = Raw.attribute(PASS, "student");
    boolean responds = Instruction.RESPOND.matches(first);
    send(card, Raw.begin(SCHEME));
    if (responds) {
      send(card, Raw.CHALLENGE);
    }
    send(card, first);
    send(card, responds ? Raw.respond(2, student) : Raw.commit(2, student, student));
    Expect.status(StatusWord.WRONG_STATE, card, again);
  }

  private static byte[] send(Card card, WireCommand command) throws IOException {
    return Expect.status(StatusWord.OK, card, command);
  }
}
