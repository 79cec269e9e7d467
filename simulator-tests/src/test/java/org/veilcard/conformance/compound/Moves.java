package org.veilcard.conformance.compound;

import static org.veilcard.card.internal.wire.Instruction.CHALLENGE;
import static org.veilcard.card.internal.wire.Instruction.COMMIT;
import static org.veilcard.card.internal.wire.Instruction.RESPOND;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.veilcard.card.internal.wire.Command;
import org.veilcard.card.internal.wire.Commands;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.internal.Bytes;
import org.veilcard.credentials.internal.Internals;
import org.veilcard.credentials.internal.request.Field;
import org.veilcard.credentials.internal.request.Inspection;
import org.veilcard.credentials.internal.request.Statement;

/** Single commands of a compound proof, for a terminal that does not care for the proof itself. */
public final class Moves {
  /** The shortest input that a card hashes. */
  public static final Command ANY_CHALLENGE = CHALLENGE.with(1, new byte[42]);

  private Moves() {}

  public static Command begin(Scheme scheme) {
    return commit(Statement.BEGIN, Statement.begin(scheme, new byte[32], new byte[16]).data());
  }

  public static Command commit(int p2, byte[]... fields) {
    return COMMIT.with(p2, Bytes.join(fields));
  }

  public static Command respond(int p2, byte[]... fields) {
    return RESPOND.with(p2, Bytes.join(fields));
  }

  public static byte[] credential(Issuer issuer) {
    return Internals.definition(issuer.publicHalf()).typeId();
  }

  public static byte[] attribute(Issuer issuer, String name) {
    return Field.of(issuer.publicHalf(), name).bytes();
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
}
