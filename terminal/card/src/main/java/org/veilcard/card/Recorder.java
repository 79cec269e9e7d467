package org.veilcard.card;

import java.io.IOException;
import org.veilcard.card.wire.MalformedReplyException;
import org.veilcard.card.wire.WireCommand;

/** Gives each operation of a session a transcript of its own APDUs, and of no earlier ones. */
final class Recorder {
  private final SelectedCard session;

  /** An operation with a value. */
  interface Query<T> {
    /** Talks to the card. */
    T run() throws IOException;
  }

  /** An operation without one. */
  interface Action {
    /** Talks to the card. */
    void run() throws IOException;
  }

  /** Records what goes through a session. */
  Recorder(SelectedCard session) {
    this.session = session;
  }

  /** Sends one command, which has no reply data. */
  Transcript command(WireCommand command) throws IOException {
    return action(() -> session.run(command));
  }

  /** Runs an operation. */
  Transcript action(Action action) throws IOException {

    return query(
            () -> {
              action.run();
              return true;
            })
        .transcript();
  }

  /** Runs an operation, and keeps its value. */
  <T> Result<T> query(Query<T> query) throws IOException {
    session.forgetTranscript();
    return new Result<>(reportingFaults(query), session.takeTranscript());
  }

  /** Runs an operation, and gives what the lower layers found malformed its public exception. */
  static <T> T reportingFaults(Query<T> query) throws IOException {
    try {
      return query.run();
    } catch (MalformedReplyException e) {
      CardFaultException fault = new CardFaultException(String.valueOf(e.getMessage()));
      fault.initCause(e);
      throw fault;
    }
  }
}
