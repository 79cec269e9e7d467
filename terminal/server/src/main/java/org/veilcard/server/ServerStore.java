package org.veilcard.server;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import javax.sql.DataSource;
import org.jdbi.v3.core.Jdbi;
import org.veilcard.credentials.spi.Turns;
import org.veilcard.credentials.spi.VerifierStore;
import org.veilcard.hosting.MigratedDatabase;
import org.veilcard.hosting.Postgres;
import org.veilcard.hosting.Sqlite;

/**
 * All that a server remembers, in one table that its instances share. Each method is one statement,
 * so the database decides every race, and an entry that has ended is absent at once.
 */
public final class ServerStore implements VerifierStore, AutoCloseable {
  /** Longer than any turn, so that it only ever frees the turn of an instance that has died. */
  private static final Duration LEASE = Duration.ofSeconds(20);

  private static final long TURN_POLL_MS = 20;

  private final MigratedDatabase database;
  private final Jdbi jdbi;
  private final Clock clock;

  /** Opens a database, and brings its table up to date. */
  public ServerStore(DataSource source, Clock clock) {
    database = new MigratedDatabase(source, "org/veilcard/server/migrations");
    jdbi = database.jdbi();
    this.clock = clock;
  }

  /** Opens or creates an SQLite file, for one machine. */
  public static ServerStore sqlite(Path file) {
    return new ServerStore(Sqlite.open(file), Clock.systemUTC());
  }

  /** Connects to {@code postgresql://user:password@host/name}, for any number of instances. */
  public static ServerStore postgres(String url) {
    return new ServerStore(Postgres.open(url), Clock.systemUTC());
  }

  @Override
  public Optional<String> putIfAbsent(String key, String value, Instant until) {
    while (!write(key, value, until, clock.millis())) {
      Optional<String> held = get(key);
      if (held.isPresent()) {
        return held;
      }
    }
    return Optional.empty();
  }

  @Override
  public Optional<String> take(String key) {
    return text(
        "DELETE FROM server_entries WHERE name = ? AND ends_ms > ? RETURNING content",
        key,
        clock.millis());
  }

  Optional<String> get(String key) {
    return text(
        "SELECT content FROM server_entries WHERE name = ? AND ends_ms > ?", key, clock.millis());
  }

  void put(String key, String value, Instant until) {
    write(key, value, until, Long.MAX_VALUE);
  }

  /** Raises a count, and returns it. */
  long count(String key, Instant until) {
    return Long.parseLong(
        text(
                "INSERT INTO server_entries VALUES (?, '', 1, ?) ON CONFLICT (name) DO UPDATE SET tally = server_entries.tally + 1 RETURNING tally",
                key,
                millis(until))
            .orElseThrow());
  }

  /** Returns the turns at one issuer's key, of which a wallet may hold each for a limited time. */
  Turns turns(String keyName, Duration limit) {
    String key = "turn-" + keyName;
    return new Turns() {
      @Override
      public Closeable take() throws IOException {
        String holder = UUID.randomUUID().toString();
        while (putIfAbsent(key, holder, clock.instant().plus(LEASE)).isPresent()) {
          pause();
        }
        return () ->
            text(
                "DELETE FROM server_entries WHERE name = ? AND content = ? RETURNING content",
                key,
                holder);
      }

      @Override
      public Duration limit() {
        return limit;
      }
    };
  }

  Instant now() {
    return clock.instant();
  }

  /** Deletes what has ended. */
  public void sweep() {
    jdbi.useHandle(
        handle -> handle.execute("DELETE FROM server_entries WHERE ends_ms <= ?", clock.millis()));
  }

  @Override
  public void close() {
    database.close();
  }

  /** Adds an entry, or replaces one that ends by a time, and tells whether it did either. */
  private boolean write(String key, String value, Instant until, long replacesEndingBy) {
    return jdbi.withHandle(
            handle ->
                handle.execute(
                    "INSERT INTO server_entries VALUES (?, ?, 0, ?) ON CONFLICT (name) DO UPDATE SET content = excluded.content, ends_ms = excluded.ends_ms WHERE server_entries.ends_ms <= ?",
                    key,
                    value,
                    millis(until),
                    replacesEndingBy))
        > 0;
  }

  private Optional<String> text(String sql, Object... arguments) {
    return jdbi
        .withHandle(handle -> handle.select(sql, arguments).mapTo(String.class).list())
        .stream()
        .findFirst();
  }

  private static long millis(Instant time) {
    return time.equals(Instant.MAX) ? Long.MAX_VALUE : time.toEpochMilli();
  }

  private static void pause() throws InterruptedIOException {
    try {
      Thread.sleep(TURN_POLL_MS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while waiting for another issuance to end");
    }
  }
}
