package org.veilcard.credentials;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;

/** The holder's way to an {@link IssuerSession}, in this process or over a network. */
@FunctionalInterface
public interface IssuerLink {
  /** Delivers a message of the holder, and returns the issuer's answer. */
  IssuanceMessage answer(IssuanceMessage message) throws IOException;

  /** As {@link #answer}, for the bodies of a step's two messages. */
  default JsonNode ask(String step, JsonNode body) throws IOException {
    IssuanceMessage reply = answer(new IssuanceMessage(step, body));
    if (!reply.step().equals(step)) {
      throw new RefusedException(
          "The issuer answered the step %s, not '%s'".formatted(Choices.quote(reply.step()), step));
    }
    return reply.body();
  }
}
