package org.veilcard.card.internal;

import java.io.IOException;
import java.util.function.Consumer;
import org.veilcard.card.CardFaultException;
import org.veilcard.card.CardInfo;
import org.veilcard.card.CardProgress;
import org.veilcard.card.CardRefusedException;
import org.veilcard.card.CardRefusedException.Reason;
import org.veilcard.card.internal.wire.Command;
import org.veilcard.card.internal.wire.Commands;
import org.veilcard.card.internal.wire.FieldReader;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Challenge;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.internal.Definition;
import org.veilcard.credentials.internal.Internals;

/** Has a card show, and prepare to show, in any scheme. */
public final class Prover {
  private static final int MAX_PREPARED = 0x7FFF;

  private final Session session;

  /** Works through a session, with the access that it has. */
  public Prover(Session session) {
    this.session = session;
  }

  /** The id of the type that a request asks for. */
  public static byte[] typeId(Request request) {
    return Internals.definition(request.issuer()).typeId();
  }

  /** The mask of the attributes that a request discloses. */
  public static int mask(Request request) {
    return Definition.mask(Internals.disclosed(request));
  }

  /** SHOW, for a request and a nonce. */
  public static Command showCommand(Request request, byte[] nonce) {
    byte[] challenge = scheme(request).challengeData(request.context(), nonce);
    return Commands.show(typeId(request), mask(request), challenge);
  }

  /** Reads a whole reply to SHOW. */
  public static Answer readAnswer(Request request, byte[] nonce, FieldReader reply)
      throws CardFaultException {
    try {
      Answer answer = scheme(request).readAnswer(request, nonce, reply);
      reply.end();
      return answer;
    } catch (BadInputException e) {
      throw reply.fault("is malformed. " + e.getMessage());
    }
  }

  /** Has the card answer a challenge. */
  public Answer show(Challenge challenge) throws IOException {
    Request request = challenge.request();
    Scheme scheme = Schemes.choose(session.info(), Internals.clauses(request));
    if (!request.isPlain()) {
      return Schemes.of(scheme).prove(session, request, challenge.nonce());
    }
    FieldReader reply = session.read(showCommand(request, challenge.nonce()), "proof");
    return readAnswer(request, challenge.nonce(), reply);
  }

  /** Prepares up to {@code count} showings, and at least one. Returns how many. */
  public int prepare(Request request, int count, Consumer<CardProgress> listener)
      throws IOException {
    if (count < 1 || count > MAX_PREPARED) {
      throw new BadInputException("Prepare 1 to " + MAX_PREPARED + " showings, not " + count + ".");
    }
    if (!session.info().features().contains(CardInfo.Feature.PREPARED_SHOWINGS)) {
      throw Refusals.unsupported(
          "This card was built without prepared showings.", "Show without preparing.");
    }
    Schemes.require(session.info(), request.issuer().scheme());
    Command command = Commands.prepare(typeId(requirePlain(request)), mask(request));
    Pace pace = new Pace(count, listener);
    while (pace.done() < count) {
      try {
        session.run(command);
      } catch (CardRefusedException e) {
        if (pace.done() > 0 && (e.reason() == Reason.FULL || e.reason() == Reason.NO_TOKEN)) {
          break;
        }
        throw e;
      }
      pace.step();
    }
    return pace.done();
  }

  /** Empties the shelf of a request. */
  public void discard(Request request) throws IOException {
    session.run(Commands.discard(typeId(requirePlain(request)), mask(request)));
  }

  static Request requirePlain(Request request) {
    if (!request.isPlain()) {
      throw new BadInputException(
          "Prepared showings and gates take one credential with a disclosure set, and no more."
              + (request.allowRevoked().isPlain() ? " They cannot check revocation." : ""));
    }
    return request;
  }

  private static CardScheme scheme(Request request) {
    return Schemes.of(request.issuer().scheme());
  }
}
