package org.veilcard.conformance.compound;

import java.io.IOException;
import org.veilcard.card.Card;
import org.veilcard.card.internal.idemix.CompoundProver;
import org.veilcard.card.internal.wire.Command;
import org.veilcard.card.internal.wire.Instruction;
import org.veilcard.card.internal.wire.Status;
import org.veilcard.conformance.fixture.Expect;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.internal.Internals;
import org.veilcard.credentials.internal.request.Clauses;
import org.veilcard.credentials.internal.request.Field;
import org.veilcard.credentials.internal.request.Statement;

/** The commands of a compound proof, to be sent one by one and in any order. */
final class Raw {
  /** A last CHALLENGE of the least length. The card does not read it. */
  static final Command CHALLENGE = Instruction.CHALLENGE.with(1, new byte[42]);

  static final Command MASTER_RESPONSE = Instruction.RESPOND.with(0);

  private Raw() {}

  static Command begin(Scheme scheme) {
    return CompoundProver.command(Statement.begin(scheme, new byte[32], new byte[16]));
  }

  /** The statement for a request's first credential. */
  static Command credential(Request request) {
    return CompoundProver.command(Statement.credential(Internals.clauses(request).parts().get(0)));
  }

  /** The statement for a condition on one issuer's credential. */
  static Command condition(Issuer issuer, String text) {
    Clauses clauses = Internals.clauses(issuer.request().where(text));
    return CompoundProver.command(clauses.conditions().get(0).statement());
  }

  static byte[] attribute(Issuer issuer, String name) {
    return Field.of(issuer.publicHalf(), name).bytes();
  }

  /** Sends commands that must all succeed, and returns the last reply. */
  static byte[] send(Card card, Command... commands) throws IOException {
    byte[] reply = {};
    for (Command command : commands) {
      reply = Expect.status(Status.OK, card, command);
    }
    return reply;
  }
}
