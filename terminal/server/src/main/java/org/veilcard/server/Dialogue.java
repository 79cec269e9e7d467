package org.veilcard.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.function.Consumer;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.IssuanceMessage;
import org.veilcard.credentials.IssuerSession;
import org.veilcard.credentials.RefusedException;

/** An issuance in several steps, whose messages the wallet and one instance exchange as text. */
public final class Dialogue implements AutoCloseable {
  private final IssuerSession session;
  private final Runnable onStep;
  private final Consumer<JsonNode> onResult;

  Dialogue(IssuerSession session, Runnable onStep, Consumer<JsonNode> onResult) {
    this.onStep = onStep;
    this.session = session;
    this.onResult = onResult;
  }

  /** Returns the first message. */
  public String terms() {
    return session.terms().toJson();
  }

  /** Answers the wallet's next message. An exception ends the dialogue. */
  public String answer(String message) throws IOException {
    if (session.isComplete()) {
      // The result stands: it may hold the only copy of the reference to revoke by.
      throw new RefusedException("This issuance has ended");
    }
    try {
      String answer = session.answer(IssuanceMessage.fromJson(message)).toJson();
      if (session.isComplete()) {
        ObjectNode result = InvitationStatus.ISSUED.result();
        session.reference().ifPresent(reference -> result.put("reference", reference));
        session.shown().ifPresent(shown -> ResultBook.with(result, shown));
        onResult.accept(result);
      } else {
        onStep.run();
      }
      return answer;
    } catch (RefusedException | BadInputException e) {
      close();
      onResult.accept(ResultBook.failure(InvitationStatus.FAILED, e));
      throw e;
    }
  }

  @Override
  public void close() {
    session.close();
  }
}
