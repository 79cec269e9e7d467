package org.veilcard.card;

import java.io.IOException;
import java.util.function.Consumer;
import org.veilcard.card.CardRefusedException.Reason;
import org.veilcard.card.spi.Answer;
import org.veilcard.card.spi.CardDriver;
import org.veilcard.card.spi.ShowCommands;
import org.veilcard.card.wire.Commands;
import org.veilcard.card.wire.WireCommand;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Capability;
import org.veilcard.credentials.Challenge;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Scheme;

/** Has a card show, and prepare to show, in any scheme. */
final class Showings {
  private static final int MAX_PREPARED = 0x7FFF;

  private final SelectedCard session;

  Showings(SelectedCard session) {
    this.session = session;
  }

  /** Has the card answer a challenge. */
  Answer show(Challenge challenge) throws IOException {
    Request request = challenge.request();
    Scheme scheme = Requirements.choose(session.info(), request.clauses());
    if (!request.isPlain()) {
      return CardDriver.of(scheme).prove(session, scheme, request, challenge.nonce());
    }
    return CardDriver.of(scheme).show(session, request, challenge.nonce());
  }

  /** Prepares up to {@code count} showings, and at least one. Returns how many. */
  int prepare(Request request, int count, Consumer<CardProgress> listener) throws IOException {
    if (count < 1 || count > MAX_PREPARED) {
      throw new BadInputException("Prepare 1 to " + MAX_PREPARED + " showings, not " + count + ".");
    }
    if (!session.info().features().contains(CardInfo.Feature.PREPARED_SHOWINGS)) {
      throw Refusals.unsupported(
          "This card was built without prepared showings.", "Show without preparing.");
    }
    request.issuer().scheme().require(Capability.PREPARATION);
    Requirements.require(session.info(), request.issuer().scheme());
    WireCommand command =
        Commands.prepare(
            ShowCommands.typeId(ShowCommands.requirePlain(request)), ShowCommands.mask(request));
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
  void discard(Request request) throws IOException {
    session.run(
        Commands.discard(
            ShowCommands.typeId(ShowCommands.requirePlain(request)), ShowCommands.mask(request)));
  }
}
