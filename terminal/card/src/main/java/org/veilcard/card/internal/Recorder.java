package org.veilcard.card.internal;

import java.io.IOException;
import org.veilcard.card.Result;
import org.veilcard.card.Transcript;
import org.veilcard.card.internal.wire.Command;

/** Gives each operation of a session a transcript of its own APDUs, and of no earlier ones. */
public final class Recorder {
  private final Session session;

  /** An operation with a value. */
  public interface Query<T> {
    /** Talks to the card. */
    T run() throws IOException;
  }

  /** An operation without one. */
  public interface Action {
    /** Talks to the card. */
    void run() throws IOException;
  }

  /** Records what goes through a session. */
  public Recorder(Session session) {
    this.session = session;
  }

  /** Sends one command, which has no reply data. */
  public Transcript command(Command command) throws IOException {
    return action(() -> session.run(command));
  }

  /** Runs an operation. */
  public Transcript action(Action action) throws IOException {
    session.forgetTranscript();
    action.run();
    return session.takeTranscript();
  }

  /** Runs an operation, and keeps its value. */
  public <T> Result<T> query(Query<T> query) throws IOException {
    session.forgetTranscript();
    return new Result<>(query.run(), session.takeTranscript());
  }
}
