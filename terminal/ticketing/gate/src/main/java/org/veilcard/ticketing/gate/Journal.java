package org.veilcard.ticketing.gate;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;
import org.jspecify.annotations.Nullable;
import org.veilcard.hosting.Sqlite;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.sync.Outcome;
import org.veilcard.ticketing.sync.TapRecord;
import org.veilcard.ticketing.sync.Upload;

/**
 * A gate's durable memory: its taps, and the requests that a card may have answered unheard. Each
 * method has reached the disk when it returns.
 */
public final class Journal implements AutoCloseable {
  /** The steps from each format to the next, starting with an empty file. */
  private static final List<String> MIGRATIONS =
      List.of(
          """
          CREATE TABLE tap (
            number INTEGER PRIMARY KEY AUTOINCREMENT, run INTEGER, minute INTEGER, outcome TEXT, held INTEGER, token TEXT);
          CREATE TABLE request (nonce TEXT PRIMARY KEY, time INTEGER, candidates TEXT, stage TEXT);
          CREATE TABLE sync (sent INTEGER);
          INSERT INTO sync VALUES (0);
          """,
          // No card that a gate now takes can finish a request of format 1.
          """
          DROP TABLE request;
          CREATE TABLE request (nonce TEXT PRIMARY KEY, time INTEGER, stage TEXT);
          """);

  private static final int NONCE_BYTES = 16;

  /** Records stay after they are sent, for a back office that goes back to a backup. */
  private static final Duration KEEP_SENT = Duration.ofDays(30);

  /** A card offers a retry for 10 minutes; the rest allows for a clock that is put back. */
  private static final Duration KEEP_REQUEST = Duration.ofMinutes(30);

  /** How far a request has come. One that has ended is deleted. */
  enum Stage {
    /** Kept for the next tap, so that no rider waits for the disk before the card is asked. */
    RESERVED,
    /** Sent, or perhaps sent, and then torn. */
    TORN,
    /** The tap is journalled, and the rider is owed an open gate. */
    ADMITTED,
    /** The gate has opened, but the card did not hear of it. */
    OPENED
  }

  /** An ENTER that has not been seen to end. Nothing in it comes from the card. */
  public record OpenRequest(String nonce, Stage stage) {}

  private final Handle handle;
  private final long run = ByteBuffer.wrap(Secrets.randomBytes(Long.BYTES)).getLong();
  private @Nullable String reserved;

  public Journal(Path file) {
    try {
      handle = Jdbi.open(Sqlite.open(file));
    } catch (JdbiException e) {
      throw new PilotException("Cannot open the journal " + file + ": " + e.getMessage(), e);
    }
    int format = handle.select("PRAGMA user_version").mapTo(int.class).one();
    if (format > MIGRATIONS.size()) {
      handle.close();
      throw new PilotException(file + " has format " + format + ". Use a newer Veilcard.");
    }
    if (format < MIGRATIONS.size()) {
      String steps = String.join("", MIGRATIONS.subList(format, MIGRATIONS.size()));
      handle.useTransaction(
          h ->
              h.createScript(steps + "PRAGMA user_version = " + MIGRATIONS.size())
                  .executeAsSeparateStatements());
    }
  }

  /**
   * Puts the next tap's nonce on disk. One that is still there from before belongs to a tap that
   * never ended, so its request counts as torn.
   */
  synchronized String reserveNonce(Instant time) {
    String nonce = Secrets.random(NONCE_BYTES);
    long now = time.getEpochSecond();
    handle.useTransaction(
        h -> {
          h.execute(
              "UPDATE request SET stage = ?, time = ? WHERE stage = ?",
              Stage.TORN,
              now,
              Stage.RESERVED);
          h.execute("DELETE FROM request WHERE time < ?", now - KEEP_REQUEST.toSeconds());
          h.execute("INSERT INTO request VALUES (?, ?, ?)", nonce, now, Stage.RESERVED);
        });
    reserved = nonce;
    return nonce;
  }

  /** Hands the reserved nonce to a tap, once. It waits for the disk only after a failed tap. */
  synchronized String takeNonce(Instant time) {
    String nonce = reserved == null ? reserveNonce(time) : reserved;
    reserved = null;
    return nonce;
  }

  /** The requests that a card may come back to, newest first. */
  synchronized List<OpenRequest> openRequests() {
    return handle
        .select(
            "SELECT nonce, stage FROM request WHERE stage <> ? ORDER BY time DESC, rowid DESC",
            Stage.RESERVED)
        .map(ConstructorMapper.of(OpenRequest.class))
        .list();
  }

  /** Journals the tap and marks its request as one step, so that no request is counted twice. */
  synchronized void admit(String nonce, Instant time, Outcome outcome, boolean held, String token) {
    handle.useTransaction(
        h -> {
          h.execute(
              "UPDATE request SET stage = ?, time = ? WHERE nonce = ?",
              Stage.ADMITTED,
              time.getEpochSecond(),
              nonce);
          append(time, outcome, held, token);
        });
  }

  /**
   * Ends a tap in one step: journals it unless {@link #admit} has, drops the requests that it has
   * brought to an end, and reserves the next nonce. Its own request is torn unless it is among
   * those.
   */
  synchronized void finish(Instant time, Outcome outcome, boolean held, Set<String> ended) {
    handle.useTransaction(
        h -> {
          if (!outcome.opens()) {
            append(time, outcome, held, "");
          }
          ended.forEach(this::drop);
          reserveNonce(time);
        });
  }

  /** Keeps an admitted request on which the gate must not open again. */
  synchronized void markOpened(String nonce) {
    handle.execute("UPDATE request SET stage = ? WHERE nonce = ?", Stage.OPENED, nonce);
  }

  private void drop(String nonce) {
    handle.execute("DELETE FROM request WHERE nonce = ?", nonce);
  }

  synchronized void append(Instant time, Outcome outcome, boolean held, String token) {
    handle.execute(
        "INSERT INTO tap (run, minute, outcome, held, token) VALUES (?, ?, ?, ?, ?)",
        run,
        minute(time),
        outcome,
        held,
        token);
  }

  /** Runs many steps as one, with a single wait for the disk. */
  synchronized void inOneStep(Runnable steps) {
    handle.useTransaction(h -> steps.run());
  }

  /** The oldest records that the back office has not confirmed. */
  synchronized Upload unsent(Instant now) {
    List<TapRecord> taps =
        handle
            .select(
                "SELECT * FROM tap WHERE number > (SELECT sent FROM sync) ORDER BY number LIMIT ?",
                Upload.MAX_TAPS)
            .map(ConstructorMapper.of(TapRecord.class))
            .list();
    return new Upload(now.getEpochSecond(), backlog() - taps.size(), taps);
  }

  /** Counts by subtraction, as numbers have no gaps: counting rows would make a sync quadratic. */
  public synchronized long backlog() {
    return handle
        .select("SELECT COALESCE((SELECT MAX(number) FROM tap), sent) - sent FROM sync")
        .mapTo(long.class)
        .one();
  }

  /** Notes that the back office has this upload, and drops as many old records as it held. */
  synchronized void confirm(Upload upload, Instant now) {
    if (upload.taps().isEmpty()) {
      return;
    }
    long sent = upload.taps().get(upload.taps().size() - 1).number();
    handle.useTransaction(
        h -> {
          h.execute("UPDATE sync SET sent = ?", sent);
          h.execute(
              "DELETE FROM tap WHERE number < MIN(?, (SELECT MIN(number) FROM tap) + ?) AND minute < ?",
              sent,
              2 * upload.taps().size(),
              minute(now.minus(KEEP_SENT)));
        });
  }

  /** Makes the next sync send every record that is still here. */
  public synchronized void resendAll() {
    handle.execute("UPDATE sync SET sent = COALESCE((SELECT MIN(number) - 1 FROM tap), sent)");
  }

  private static long minute(Instant time) {
    return time.getEpochSecond() / 60;
  }

  @Override
  public synchronized void close() {
    try (handle) {
      if (reserved != null) {
        drop(reserved);
        reserved = null;
      }
    }
  }
}
