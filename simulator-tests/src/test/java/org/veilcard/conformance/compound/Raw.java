package org.veilcard.conformance.compound;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.veilcard.card.Card;
import org.veilcard.card.internal.idemix.CompoundProver;
import org.veilcard.card.internal.wire.Command;
import org.veilcard.card.internal.wire.Commands;
import org.veilcard.card.internal.wire.Instruction;
import org.veilcard.card.internal.wire.Status;
import org.veilcard.conformance.fixture.Expect;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.internal.Bytes;
import org.veilcard.credentials.internal.Internals;
import org.veilcard.credentials.internal.request.Clauses;
import org.veilcard.credentials.internal.request.Field;
import org.veilcard.credentials.internal.request.Inspection;
import org.veilcard.credentials.internal.request.Statement;

/** The commands of a compound proof, to be sent one by one and in any order. */
public final class Raw {
  /** A last CHALLENGE of the least length. The card does not read it. */
  public static final Command CHALLENGE = Instruction.CHALLENGE.with(1, new byte[42]);

  static final Command MASTER_RESPONSE = Instruction.RESPOND.with(0);

  private Raw() {}

  public static Command begin(Scheme scheme) {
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

  public static byte[] attribute(Issuer issuer, String name) {
    return Field.of(issuer.publicHalf(), name).bytes();
  }

  public static Command commit(int p2, byte[]... fields) {
    return Instruction.COMMIT.with(p2, Bytes.join(fields));
  }

  public static Command respond(int p2, byte[]... fields) {
    return Instruction.RESPOND.with(p2, Bytes.join(fields));
  }

  public static byte[] typeId(Issuer issuer) {
    return Internals.definition(issuer.publicHalf()).typeId();
  }

  /** The data of an inequality. */
  public static byte[] bound(Issuer issuer, String name, int sense, long bound) {
    byte[] tail = ByteBuffer.allocate(9).put((byte) sense).putLong(bound).array();
    return Bytes.join(attribute(issuer, name), tail);
  }

  /** The four commands that encrypt an attribute to {@link Town#inspector}. */
  public static List<Command> inspect(Issuer issuer, String name) {
    Request request = issuer.request().inspect(name, Town.inspector().publicHalf(), "test");
    Inspection inspection = Internals.clauses(request).inspections().get(0);
    List<Statement> statements = new ArrayList<>(inspection.keyStatements());
    statements.add(inspection.statement());
    return statements.stream().map(each -> commit(each.code(), each.data())).toList();
  }

  /** Starts to issue a stored credential again, with one value carried over and the rest empty. */
  public static List<Command> renew(Issuer issuer, String carried) {
    Field field = Field.of(issuer.publicHalf(), carried);
    List<Command> commands = new ArrayList<>();
    commands.add(Commands.issueBegin(1, Internals.definition(issuer.publicHalf()).bytes()));
    commands.addAll(
        Commands.issueValues(
            Collections.nCopies(issuer.type().attributes().size(), new byte[0]),
            Map.of(field.index(), field)));
    return commands;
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
