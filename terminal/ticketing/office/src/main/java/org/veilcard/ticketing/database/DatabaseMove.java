package org.veilcard.ticketing.database;

import java.nio.file.Path;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.veilcard.ticketing.PilotException;

/**
 * Keeps a pilot on one database. Once that is PostgreSQL, the SQLite file in its folder is closed
 * for good, so that neither a forgotten URL nor a server that still runs can start second books.
 */
public final class DatabaseMove {
  /** What the closed file answers to every change. */
  public static final String MOVED = "This pilot has moved to PostgreSQL. Restart with its URL.";

  private static final String CLOSED = "moved_to_postgresql";

  private DatabaseMove() {}

  /** Refuses the pilot's own file if the pilot has left it. */
  public static void requireInUse(Database own) {
    if (isClosed(own)) {
      throw new PilotException(
          "This pilot keeps its data in PostgreSQL. Set VEILCARD_DATABASE_URL.");
    }
  }

  /**
   * Refuses an empty server while the pilot's data is somewhere else, and closes the unused file of
   * a pilot that has begun on the server.
   */
  public static void admit(Database own, Database server, Path folder) {
    if (server.isEmpty() && isClosed(own)) {
      throw new PilotException(
          "This pilot's data is in PostgreSQL, but the database at this URL is empty. Check the URL.");
    }
    if (server.isEmpty() && !own.isEmpty()) {
      throw new PilotException(
          "The PostgreSQL database is empty, and this pilot's data is in its office.db.\n"
              + "Move the data with: veilcard pilot move "
              + folder);
    }
    if (!isClosed(own) && own.isEmpty()) {
      // What was chosen when the folder was made holds on the server too.
      for (String name : own.column(String.class, "SELECT name FROM setting")) {
        server.change(
            "INSERT INTO setting VALUES (?, ?) ON CONFLICT DO NOTHING",
            name,
            own.setting(name).orElseThrow());
      }
      if (!server.isEmpty()) {
        own.inOneStep(DatabaseMove::close);
      }
    }
  }

  /** Copies everything to an empty server. No write to the file can slip in meanwhile. */
  public static void move(Database own, Database server) {
    if (isClosed(own)) {
      throw new PilotException("This pilot has already moved to PostgreSQL.");
    }
    if (!server.isEmpty()) {
      throw new PilotException(
          "The PostgreSQL database already holds a pilot's data. Move to an empty one.");
    }
    own.inOneStep(
        from -> {
          server.inOneStep(to -> TableCopy.run(TableCopy.tables(from), from, to));
          close(from);
        });
  }

  private static void close(Handle file) {
    file.execute("INSERT INTO setting VALUES (?, '')", CLOSED);
    for (String table : TableCopy.tables(file)) {
      for (String change : List.of("INSERT", "UPDATE", "DELETE")) {
        file.execute(
            """
            CREATE TRIGGER closed_%2$s_%1$s BEFORE %1$s ON %2$s
            BEGIN SELECT RAISE(ABORT, '%3$s'); END
            """
                .formatted(change, table, MOVED));
      }
    }
  }

  /** Whether this is a file that the pilot has left. */
  public static boolean isClosed(Database own) {
    return own.setting(CLOSED).isPresent();
  }
}
