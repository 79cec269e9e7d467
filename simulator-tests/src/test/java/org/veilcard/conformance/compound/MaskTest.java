package org.veilcard.conformance.compound;

import static org.assertj.core.api.Assertions.assertThat;
import static org.veilcard.credentials.Scheme.IDEMIX_1024;
import static org.veilcard.credentials.Scheme.IDEMIX_2048;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.veilcard.card.internal.Prover;
import org.veilcard.card.internal.Session;
import org.veilcard.card.internal.wire.Command;
import org.veilcard.card.internal.wire.FieldWriter;
import org.veilcard.card.internal.wire.Instruction;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.conformance.fixture.TestCard;
import org.veilcard.credentials.Issuer;

/** Proofs verify even if two secrets share a mask, which would give away their difference. */
class MaskTest {
  /** A response's bytes 1 to 8 lie above c times any secret, so they are its mask's. */
  private static final int MASK_ONLY_END = 9;

  @CardTest({IDEMIX_1024, IDEMIX_2048})
  void noMaskServesTwoSecretsOrTwoProofs(Rig rig) throws IOException {
    Town town = new Town(rig);
    TestCard card = town.card();
    card.asUser().issue(town.pass, Samples.VALUES);
    List<Command> questions = new ArrayList<>(List.of(Instruction.RESPOND.with(0)));
    for (Issuer issuer : List.of(town.id, town.pass)) {
      byte[] type = Prover.typeId(issuer.request());
      questions.add(Instruction.RESPOND.with(1, type));
      for (int index = 1; index <= issuer.type().attributes().size(); index++) {
        byte[] attribute = new FieldWriter().bytes(type).number(index, 1).toBytes();
        questions.add(Instruction.RESPOND.with(2, attribute));
      }
    }

    Session session = Session.of(card.connect());
    byte[] start = new FieldWriter().number(rig.scheme().code(), 1).bytes(new byte[48]).toBytes();
    List<String> masks = new ArrayList<>();
    for (int proof = 0; proof < 2; proof++) {
      session.call(Instruction.COMMIT.with(0, start));
      session.call(Instruction.CHALLENGE.with(1, new byte[42]));
      for (Command question : questions) {
        byte[] response = session.call(question);
        assertThat(session.call(question)).isEqualTo(response);
        masks.add(HexFormat.of().formatHex(response, 1, MASK_ONLY_END));
      }
    }
    assertThat(masks).hasSize(22).doesNotHaveDuplicates();
  }
}
