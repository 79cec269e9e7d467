package org.veilcard.ticketing.office;

import java.time.Clock;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.database.Database;
import org.veilcard.ticketing.fares.Station;
import org.veilcard.ticketing.sync.TapRecord;
import org.veilcard.ticketing.sync.Upload;

/** The gates that may sync, each with a key of its own, and the merging of their journals. */
public final class Gates {
  /**
   * A gate whose key is good.
   *
   * @param suspended whether it came back with a backup, and nobody has confirmed it yet
   */
  public record Known(String name, String station, boolean suspended) {}

  private final Database database;
  private final Clock clock;

  Gates(Database database, Clock clock) {
    this.database = database;
    this.clock = clock;
  }

  /** Registers a gate, or a revoked one again, and returns its key. Only a hash is kept. */
  public String add(String name, Station station) {
    String key = Secrets.random(32);
    boolean added =
        database.change(
            """
            INSERT INTO gate (name, station, key_hash) VALUES (?, ?, ?)
            ON CONFLICT (name) DO UPDATE SET key_hash = excluded.key_hash, suspended = FALSE
            WHERE gate.key_hash IS NULL AND gate.station = excluded.station
            """,
            Names.identifier("a gate", name),
            station.id(),
            Secrets.digest(key));
    if (!added) {
      throw new PilotException(
          "There is already a gate \""
              + name
              + "\". Revoke it to give it a new key; a gate at another station needs another name.");
    }
    return key;
  }

  public void revoke(String name) {
    String query = "SELECT COALESCE(key_hash, '') FROM gate WHERE name = ?";
    List<String> hash =
        Names.isIdentifier(name) ? database.column(String.class, query, name) : List.of();
    if (hash.isEmpty()) {
      throw new PilotException("There is no gate \"" + name + "\".");
    }
    database.inOneStep(
        h -> {
          new Revocations(database).add(hash.get(0));
          revokeKeys(Set.copyOf(hash));
        });
  }

  /** Refuses the keys with these hashes, and returns their gates. */
  List<String> revokeKeys(Set<String> hashes) {
    List<String> names = new ArrayList<>();
    for (String hash : hashes) {
      names.addAll(database.column(String.class, "SELECT name FROM gate WHERE key_hash = ?", hash));
      database.change(
          "UPDATE gate SET key_hash = NULL, suspended = FALSE WHERE key_hash = ?", hash);
    }
    return names;
  }

  /** Enters a gate that was added after a backup, as suspended, and tells whether it was new. */
  boolean recall(Recovery.GateKey gate) {
    return !new Revocations(database).has(gate.keyHash())
        && database.change(
            """
            INSERT INTO gate (name, station, key_hash, suspended) VALUES (?, ?, ?, TRUE)
            ON CONFLICT (name) DO UPDATE SET key_hash = excluded.key_hash, suspended = TRUE
            WHERE gate.key_hash IS NULL
            """,
            gate.name(),
            gate.station(),
            gate.keyHash());
  }

  /** The gates that wait to be confirmed after a restore. */
  public List<String> suspended() {
    return database.column(String.class, "SELECT name FROM gate WHERE suspended ORDER BY name");
  }

  public void confirm(String name) {
    database.change("UPDATE gate SET suspended = FALSE WHERE name = ?", name);
  }

  public Optional<Known> authenticate(String key) {
    return database.find(
        Known.class,
        "SELECT name, station, suspended FROM gate WHERE key_hash = ?",
        Secrets.digest(key));
  }

  /** Stores the records that are new, all or none. */
  public void merge(Known gate, Upload upload) {
    long now = clock.instant().getEpochSecond();
    database.inOneStep(
        h -> {
          // Locking the gate's row first makes two instances take turns.
          h.execute(
              "UPDATE gate SET last_sync = ?, backlog = ?, clock_offset = ? WHERE name = ?",
              now,
              upload.backlog(),
              upload.clock() - now,
              gate.name());
          try (PreparedBatch batch =
              h.prepareBatch(
                  "INSERT INTO tap VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULLIF(?, '')) ON CONFLICT DO NOTHING")) {
            for (TapRecord tap : upload.taps()) {
              ZonedDateTime time =
                  Instant.ofEpochSecond(60L * tap.minute()).atZone(clock.getZone());
              batch.add(
                  gate.name(),
                  tap.run(),
                  tap.number(),
                  time.toLocalDate().toString(),
                  time.getHour(),
                  time.getMinute(),
                  tap.outcome().name(),
                  tap.held() ? 1 : 0,
                  tap.token());
            }
            batch.execute();
          }
        });
  }
}
