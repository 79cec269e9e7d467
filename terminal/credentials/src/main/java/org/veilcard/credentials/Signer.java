package org.veilcard.credentials;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.Optional;

/** A scheme's side of an {@link IssuerSession}: it answers the holder's messages in turn. */
public interface Signer extends AutoCloseable {
  /** Returns the step that the holder's next message must name, or nothing after the last. */
  Optional<String> nextStep();

  /** Answers the body of the message for {@link #nextStep}. */
  JsonNode answer(JsonNode body) throws IOException;

  /** Tells whether the next answer gives the holder a token, which counts against its batch. */
  default boolean signsATokenNext() {
    return false;
  }

  /** Returns what the holder has proved, once it has, if the issuance builds on a showing. */
  default Optional<Findings> shown() {
    return Optional.empty();
  }

  /** Frees whatever an unfinished issuance holds. */
  @Override
  default void close() {}
}
