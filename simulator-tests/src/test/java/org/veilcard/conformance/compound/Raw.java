package org.veilcard.conformance.compound;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.veilcard.card.Card;
import org.veilcard.card.idemix.CompoundProver;
import org.veilcard.card.wire.Commands;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.StatusWord;
import org.veilcard.card.wire.WireCommand;
import org.veilcard.conformance.fixture.Expect;
import org.veilcard.credentials.AttributeRef;
import org.veilcard.credentials.Clauses;
import org.veilcard.credentials.InspectionClause;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.idemix.CompoundStatement;
import org.veilcard.credentials.spi.Octets;

/** The commands of a compound proof, to be sent one by one and in any order. */
public final class Raw {
  /** A last CHALLENGE of the least length. The card does not read it. */
  public static final WireCommand CHALLENGE = Instruction.CHALLENGE.with(1, new byte[42]);

  static final WireCommand MASTER_RESPONSE = Instruction.RESPOND.with(0);

  private Raw() {}

  public static WireCommand begin(Scheme scheme) {
    return CompoundProver.command(CompoundStatement.begin(scheme, new byte[32], new byte[16]));
  }

  /** The statement for a request's first credential. */
  static WireCommand credential(Request request) {
    return CompoundProver.command(CompoundStatement.credential(request.clauses().parts().get(0)));
  }

  /** The statement for a condition on one issuer's credential. */
  static WireCommand condition(Issuer issuer, String text) {
    Clauses clauses = issuer.request().where(text).clauses();
    return CompoundProver.command(CompoundStatement.condition(clauses.conditions().get(0)));
  }

  public static byte[] attribute(Issuer issuer, String name) {
    return AttributeRef.of(issuer.publicHalf(), name).bytes();
  }

  public static WireCommand commit(int p2, byte[]... fields) {
    return Instruction.COMMIT.with(p2, Octets.join(fields));
  }

  public static WireCommand respond(int p2, byte[]... fields) {
    return Instruction.RESPOND.with(p2, Octets.join(fields));
  }

  public static byte[] typeId(Issuer issuer) {
    return issuer.publicHalf().definition().typeId();
  }

  /** The data of an inequality. */
  public static byte[] bound(Issuer issuer, String name, int sense, long bound) {
    byte[] tail = ByteBuffer.allocate(9).put((byte) sense).putLong(bound).array();
    return Octets.join(attribute(issuer, name), tail);
  }

  /** The four commands that encrypt an attribute to {@link Town#inspector}. */
  public static List<WireCommand> inspect(Issuer issuer, String name) {
    Request request = issuer.request().inspect(name, Town.inspector().publicHalf(), "test");
    InspectionClause inspection = request.clauses().inspections().get(0);
    List<CompoundStatement> statements =
        new ArrayList<>(CompoundStatement.inspectorKey(inspection));
    statements.add(CompoundStatement.inspection(inspection));
    return statements.stream().map(each -> commit(each.code(), each.data())).toList();
  }

  /** Starts to issue a stored credential again, with one value carried over and the rest empty. */
  public static List<WireCommand> renew(Issuer issuer, String carried) {
    AttributeRef field = AttributeRef.of(issuer.publicHalf(), carried);
    List<WireCommand> commands = new ArrayList<>();
    commands.add(Commands.issueBegin(1, issuer.publicHalf().definition().bytes()));
    commands.addAll(
        Commands.issueValues(
            Collections.nCopies(issuer.type().attributes().size(), new byte[0]),
            Map.of(field.index(), field)));
    return commands;
  }

  /** Sends commands that must all succeed, and returns the last reply. */
  static byte[] send(Card card, WireCommand... commands) throws IOException {
    byte[] reply = {};
    for (WireCommand command : commands) {
      reply = Expect.status(StatusWord.OK, card, command);
    }
    return reply;
  }
}
