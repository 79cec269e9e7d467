package org.veilcard.ticketing.gate;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.sqlite.Sqlite;
import org.veilcard.ticketing.sync.Outcome;
import org.veilcard.ticketing.sync.TapRecord;
import org.veilcard.ticketing.sync.Upload;

/**
 * A gate's durable memory: its taps, and the requests that a card may still repeat. Each method has
 * reached the disk when it returns.
 */
public final class Journal implements AutoCloseable {
  private static final int FORMAT = 1;
  private static final String SCHEMA =
      """
      CREATE TABLE tap (
        number INTEGER PRIMARY KEY AUTOINCREMENT, run INTEGER, minute INTEGER, outcome TEXT, held INTEGER, token TEXT);
      CREATE TABLE request (nonce TEXT PRIMARY KEY, time INTEGER, candidates TEXT, stage TEXT);
      CREATE TABLE sync (sent INTEGER);
      INSERT INTO sync VALUES (0);
      """;

  /** Records stay after they are sent, for a back office that goes back to a backup. */
  private static final Duration KEEP_SENT = Duration.ofDays(30);

  /** A card repeats a reply for 10 minutes; the rest allows for a clock that is put back. */
  private static final Duration KEEP_REQUEST = Duration.ofMinutes(30);

  /** How far a request has come. */
  enum Stage {
    ASKED,
    /** The tap is journalled, and the rider is owed an open gate. */
    ADMITTED,
    OPENED
  }

  /**
   * An ENTER that the card has not been seen to finish. Nothing in it comes from the card.
   *
   * @param candidates the type ids that were asked for, separated by spaces
   */
  public record OpenRequest(String nonce, long time, String candidates, Stage stage) {}

  private final Handle handle;
  private final long run = ByteBuffer.wrap(Secrets.randomBytes(Long.BYTES)).getLong();

  public Journal(Path file) {
    try {
      handle = Jdbi.open(Sqlite.open(file));
    } catch (JdbiException e) {
      throw new PilotException("Cannot open the journal " + file + ": " + e.getMessage(), e);
    }
    int format = handle.select("PRAGMA user_version").mapTo(int.class).one();
    if (format > FORMAT) {
      handle.close();
      throw new PilotException(file + " has format " + format + ". Use a newer Veilcard.");
    }
    if (format == 0) {
      handle.useTransaction(
          h ->
              h.createScript(SCHEMA + "PRAGMA user_version = " + FORMAT)
                  .executeAsSeparateStatements());
    }
  }

  synchronized OpenRequest ask(String nonce, Instant time, String candidates) {
    long now = time.getEpochSecond();
    handle.useTransaction(
        h -> {
          h.execute("DELETE FROM request WHERE time < ?", now - KEEP_REQUEST.toSeconds());
          h.execute("INSERT INTO request VALUES (?, ?, ?, ?)", nonce, now, candidates, Stage.ASKED);
        });
    return new OpenRequest(nonce, now, candidates, Stage.ASKED);
  }

  synchronized Optional<OpenRequest> request(String nonce) {
    return handle
        .select("SELECT * FROM request WHERE nonce = ?", nonce)
        .map(ConstructorMapper.of(OpenRequest.class))
        .findOne();
  }

  /** Journals the tap and marks its request as one step, so that no request is counted twice. */
  synchronized void admit(
      OpenRequest request, Instant time, Outcome outcome, boolean held, String token) {
    handle.useTransaction(
        h -> {
          advance(request, Stage.ADMITTED);
          append(time, outcome, held, token);
        });
  }

  synchronized void advance(OpenRequest request, Stage stage) {
    handle.execute("UPDATE request SET stage = ? WHERE nonce = ?", stage, request.nonce());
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
    handle.close();
  }
}
