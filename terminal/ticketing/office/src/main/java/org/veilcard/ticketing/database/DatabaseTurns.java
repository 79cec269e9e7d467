package org.veilcard.ticketing.database;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.veilcard.credentials.spi.Turns;
import org.veilcard.ticketing.Secrets;

/**
 * Turns that every desk on one database shares, whichever copy of the keys it has. Both kinds end
 * by themselves if their holder dies, and neither depends on a clock.
 */
final class DatabaseTurns {
  private DatabaseTurns() {}

  /** PostgreSQL's advisory lock, on a connection that is kept for the length of the turn. */
  static Turns onServer(Jdbi jdbi, String name) {
    return () -> {
      Handle handle = jdbi.open();
      Closeable turn =
          () -> {
            try (handle) {
              handle.rollback();
            }
          };
      try {
        handle.begin();
        handle
            .select("SELECT 1 FROM pg_advisory_xact_lock(?)", Secrets.shortDigest(name))
            .mapTo(int.class)
            .one();
        return turn;
      } catch (RuntimeException e) {
        turn.close();
        throw e;
      }
    };
  }

  /** A lock on a file beside an SQLite database. A lock in it would hold up every other writer. */
  static Turns besideFile(Path database, String name) {
    return () -> {
      FileChannel channel =
          FileChannel.open(Path.of(database.toRealPath() + "-" + name + ".lock"), CREATE, WRITE);
      try {
        channel.lock();
        return channel;
      } catch (IOException | RuntimeException e) {
        channel.close();
        throw e;
      }
    };
  }
}
