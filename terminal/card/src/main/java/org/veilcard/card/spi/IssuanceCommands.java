package org.veilcard.card.spi;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.veilcard.card.wire.Commands;
import org.veilcard.card.wire.FieldReader;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.WireCommand;
import org.veilcard.credentials.AttributeRef;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.TypeDefinition;

/** One issuance: the opening that all schemes share, and the way to send their steps. */
public final class IssuanceCommands {
  private final CardSession session;
  private final TypeDefinition definition;
  private final List<byte[]> keyElements;

  /** The card's reply to ISSUE BEGIN. */
  public record Opening(boolean keyNeeded, int delivered) {}

  /** An issuance of an issuer's type. */
  public IssuanceCommands(CardSession session, PublicIssuer issuer) {
    this(session, issuer.definition(), issuer.verifyingKey().elements());
  }

  /** An issuance of any definition, with the elements of its key. */
  public IssuanceCommands(
      CardSession session, TypeDefinition definition, List<byte[]> keyElements) {
    this.session = session;
    this.definition = definition;
    this.keyElements = keyElements;
  }

  public Scheme scheme() {
    return definition.scheme();
  }

  /** The session, for the commands that a scheme sends beside its steps. */
  public CardSession session() {
    return session;
  }

  /** Sends ISSUE BEGIN. */
  public Opening begin(long batch) throws IOException {

    FieldReader in =
        session.read(Commands.issueBegin(batch, definition.bytes()), "reply to ISSUE BEGIN");
    Opening opening = new Opening(in.u8() != 0, in.u16());
    in.end();
    return opening;
  }

  /** Sends the key, if the card needs it, and the values. */
  public void load(Opening opening, List<byte[]> values) throws IOException {
    load(opening, values, Map.of());
  }

  /** As {@link #load(Opening, List)}, where the card copies some values from their sources. */
  public void load(Opening opening, List<byte[]> values, Map<Integer, AttributeRef> carried)
      throws IOException {
    for (int i = 0; opening.keyNeeded() && i < keyElements.size(); i++) {
      session.run(Instruction.ISSUE_KEY.with(i, keyElements.get(i)));
    }
    for (WireCommand command : Commands.issueValues(values, carried)) {
      session.run(command);
    }
  }

  /** Sends ISSUE STEP, and returns its reply. */
  public FieldReader step(int number, byte[] data) throws IOException {
    return session.read(Instruction.ISSUE_STEP.with(number, data), "reply during issuance");
  }
}
