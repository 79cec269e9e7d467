package org.veilcard.card.internal;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.veilcard.card.Batch;
import org.veilcard.card.CardInfo;
import org.veilcard.card.CardProgress;
import org.veilcard.card.internal.wire.Command;
import org.veilcard.card.internal.wire.Commands;
import org.veilcard.card.internal.wire.FieldReader;
import org.veilcard.card.internal.wire.Instruction;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.internal.Definition;
import org.veilcard.credentials.internal.Internals;
import org.veilcard.credentials.internal.Values;
import org.veilcard.credentials.internal.request.Field;

/** One issuance: the opening that all schemes share, and the way to send their steps. */
public final class Issuance {
  private final Session session;
  private final Definition definition;
  private final List<byte[]> keyElements;

  /** The card's reply to ISSUE BEGIN. */
  public record Opening(boolean keyNeeded, int delivered) {}

  /** An issuance of an issuer's type. */
  public Issuance(Session session, PublicIssuer issuer) {
    this(session, Internals.definition(issuer), Internals.verifyingKey(issuer).elements());
  }

  /** An issuance of any definition, with the elements of its key. */
  public Issuance(Session session, Definition definition, List<byte[]> keyElements) {
    this.session = session;
    this.definition = definition;
    this.keyElements = keyElements;
  }

  /** Runs all of it, and returns how many tokens or credentials the card has newly stored. */
  public int run(Issuer issuer, Map<String, ?> given, Batch batch, Consumer<CardProgress> listener)
      throws IOException {
    List<byte[]> values = Values.encode(issuer.scheme(), issuer.type(), given);
    boolean usesTokens = issuer.scheme().usesTokens();
    if (!usesTokens && batch.tokens() != 1) {
      throw new BadInputException(
          issuer.scheme() + " has no tokens: one credential serves any number of showings.");
    }
    if (issuer.type().isRevocable()) {
      throw new BadInputException(
          "Issue a revocable credential as an offer, which returns the reference to revoke it by.");
    }
    CardScheme scheme = Schemes.of(issuer.scheme());
    Schemes.require(session.info(), CardInfo.ProofKind.DEVICE, issuer.type().isDeviceProtected());
    Opening opening = begin(batch.id());
    int missing = usesTokens ? batch.tokens() - opening.delivered() : 1;
    if (missing <= 0) {
      return 0;
    }
    load(opening, values);
    scheme.issue(this, issuer, values, missing, new Pace(missing, listener)::step);
    return missing;
  }

  /** Sends ISSUE BEGIN. */
  public Opening begin(long batch) throws IOException {
    Schemes.require(session.info(), definition.scheme());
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
  public void load(Opening opening, List<byte[]> values, Map<Integer, Field> carried)
      throws IOException {
    for (int i = 0; opening.keyNeeded() && i < keyElements.size(); i++) {
      session.run(Instruction.ISSUE_KEY.with(i, keyElements.get(i)));
    }
    for (Command command : Commands.issueValues(values, carried)) {
      session.run(command);
    }
  }

  /** Sends ISSUE STEP, and returns its reply. */
  public FieldReader step(int number, byte[] data) throws IOException {
    return session.read(Instruction.ISSUE_STEP.with(number, data), "reply during issuance");
  }
}
