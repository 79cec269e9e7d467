package org.veilcard.conformance.differential;

import static org.veilcard.conformance.fixture.Samples.PIN;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.veilcard.card.Card;
import org.veilcard.card.spi.ShowCommands;
import org.veilcard.card.wire.Commands;
import org.veilcard.card.wire.FieldWriter;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.WireCommand;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.credentials.Issuer;

/** The part of a script that makes compound proofs, of the kinds that both cards have. */
final class ProofScript {
  private static final int CARRIED = 0xFF;
  private static final int ATTRIBUTES = 5;

  private final Saboteur saboteur;
  private final Random dice;
  private final Issuer source;
  private final Issuer badge;
  private final Issuer stranger;

  /** The source is an Idemix issuer, and the stranger one of another scheme. */
  ProofScript(Saboteur saboteur, Random dice, Issuer source, Issuer stranger) {
    this.saboteur = saboteur;
    this.dice = dice;
    this.source = source;
    this.stranger = stranger;
    badge = Samples.issuer(source.scheme(), Samples.type("badge"));
  }

  /**
   * A whole issuance on a proof, which the library verifies. Nothing is spoilt, as the length of
   * the challenge's input differs from card to card, and so would the damage.
   */
  void carryOver() throws IOException {
    saboteur.setRate(0);
    saboteur.send(Commands.verify(Commands.USER_PIN, PIN));
    Map<String, Object> given = new HashMap<>(Samples.VALUES);
    given.keySet().removeAll(List.of("zone", "name"));
    Card.connect(saboteur)
        .issue(
            badge
                .offer(given)
                .after(source.request("student").pseudonym("desk"))
                .carry("zone", "zone")
                .carry("name", "name"));
  }

  /** A proof command by command, with statements that may be false, forbidden or out of turn. */
  void prove() throws IOException {
    if (dice.nextBoolean()) {
      saboteur.send(Commands.verify(Commands.USER_PIN, PIN));
      saboteur.send(Commands.switchLog(true));
    }
    boolean issuing = dice.nextInt(3) == 0;
    if (issuing) {
      beginBadge();
    }
    int scheme = rarely() ? 1 + dice.nextInt(4) : source.scheme().code();
    saboteur.send(commit(0, new FieldWriter().number(scheme, 1).bytes(bytes(48))));
    for (int left = dice.nextInt(3); left > 0; left--) {
      saboteur.send(statement());
    }
    if (issuing ^ rarely()) {
      saboteur.send(Instruction.COMMIT.with(5, bytes(32)));
    }
    for (int left = rarely() ? 31 + dice.nextInt(2) : dice.nextInt(2); left > 0; left--) {
      saboteur.send(Instruction.CHALLENGE.with(0, bytes(256)));
    }
    saboteur.send(Instruction.CHALLENGE.with(1, bytes(rarely() ? 41 : 42 + dice.nextInt(215))));
    for (int left = 1 + dice.nextInt(3); left > 0; left--) {
      saboteur.send(rarely() ? statement() : response());
    }
    if (issuing ^ rarely()) {
      saboteur.send(Instruction.RESPOND.with(3, bytes(32)));
    }
    saboteur.send(
        issuing
            ? Instruction.ISSUE_STEP.with(dice.nextInt(2), bytes(48))
            : Instruction.LOG.with(0));
  }

  private void beginBadge() throws IOException {
    saboteur.send(Commands.issueBegin(0, badge.publicHalf().definition().bytes()));
    FieldWriter values = new FieldWriter();
    for (int i = 1; i <= ATTRIBUTES; i++) {
      if (dice.nextInt(3) > 0) {
        values.lv(new byte[] {1});
      } else {
        values.number(CARRIED, 1).bytes(attribute(dice.nextInt(3) > 0 ? i : index()));
      }
    }
    saboteur.send(Instruction.ISSUE_VALUES.with(0, values.toBytes()));
  }

  private WireCommand statement() {
    FieldWriter data = new FieldWriter();
    int index = index();
    return switch (dice.nextInt(4)) {
      case 0 -> commit(1, data.bytes(credential()).number(dice.nextInt(34) * 2L, 2));
      case 1 ->
          commit(
              2,
              data.bytes(attribute(index)).bytes(attribute(dice.nextBoolean() ? index : index())));
      // The samples have 2 as attribute 1, and 1 as attribute 3.
      case 2 ->
          commit(
              3, data.bytes(attribute(index)).bytes(new byte[31]).number(1 + dice.nextInt(2), 1));
      default -> commit(4, data.bytes(bytes(rarely() ? 129 : 1 + dice.nextInt(128))));
    };
  }

  private WireCommand response() {
    return switch (dice.nextInt(3)) {
      case 0 -> Instruction.RESPOND.with(0);
      case 1 -> Instruction.RESPOND.with(1, credential());
      default -> Instruction.RESPOND.with(2, attribute(index()));
    };
  }

  private static WireCommand commit(int statement, FieldWriter data) {
    return Instruction.COMMIT.with(statement, data.toBytes());
  }

  private byte[] credential() {
    Issuer issuer = rarely() ? stranger : dice.nextInt(5) == 0 ? badge : source;
    return ShowCommands.typeId(issuer.request());
  }

  private byte[] attribute(int index) {
    return new FieldWriter().bytes(credential()).number(index, 1).toBytes();
  }

  private int index() {
    return rarely() ? dice.nextInt(2) * (ATTRIBUTES + 1) : 1 + dice.nextInt(ATTRIBUTES);
  }

  private boolean rarely() {
    return dice.nextInt(16) == 0;
  }

  private byte[] bytes(int length) {
    byte[] bytes = new byte[length];
    dice.nextBytes(bytes);
    return bytes;
  }
}
