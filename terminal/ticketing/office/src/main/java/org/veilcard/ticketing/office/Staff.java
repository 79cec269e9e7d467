package org.veilcard.ticketing.office;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import org.bouncycastle.crypto.generators.OpenBSDBCrypt;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.database.Database;

/** Staff accounts and their sessions. Both are in the database, so any instance can serve them. */
public final class Staff {
  public static final Duration SESSION = Duration.ofHours(12);

  private static final int MIN_PASSWORD = 12;
  private static final int MAX_PASSWORD_BYTES = 72;
  private static final int BCRYPT_COST = 10;
  private static final int MAX_TRIES = 5;
  private static final Duration PAUSE = Duration.ofMinutes(1);

  /** Checked for an unknown name, so that the answer takes as long as for a known one. */
  private static final String NOBODY = "$2y$" + BCRYPT_COST + "$" + ".".repeat(53);

  /** A login, and the value that its forms must send back. */
  public record Login(String staff, String csrf) {}

  private final Database database;
  private final InstantSource clock;

  Staff(Database database, InstantSource clock) {
    this.database = database;
    this.clock = clock;
  }

  /** Adds an account or changes its password, which ends its sessions. */
  public void setPassword(String name, String password) {
    Names.identifier("a member of staff", name);
    if (password.length() < MIN_PASSWORD || password.getBytes(UTF_8).length > MAX_PASSWORD_BYTES) {
      throw new PilotException(
          "A password has at least "
              + MIN_PASSWORD
              + " characters, and at most "
              + MAX_PASSWORD_BYTES
              + " bytes.");
    }
    String hash =
        OpenBSDBCrypt.generate(password.toCharArray(), Secrets.randomBytes(16), BCRYPT_COST);
    database.inOneStep(
        h -> {
          h.execute("DELETE FROM staff WHERE name = ?", name);
          h.execute("INSERT INTO staff (name, password_hash) VALUES (?, ?)", name, hash);
        });
  }

  public void remove(String name) {
    if (!database.change("DELETE FROM staff WHERE name = ?", name)) {
      throw new PilotException("There is no member of staff called \"" + name + "\".");
    }
  }

  public List<String> names() {
    return database.column(String.class, "SELECT name FROM staff ORDER BY name");
  }

  /** Returns a new session's token. After five wrong passwords an account takes one a minute. */
  public Optional<String> logIn(String name, String password) {
    long now = clock.instant().getEpochSecond();
    // The try is counted before it is judged, so parallel guesses gain nothing.
    boolean mayTry =
        Names.isIdentifier(name)
            && database.change(
                "UPDATE staff SET tries = tries + 1, last_try = ? WHERE name = ? AND (tries < ? OR last_try <= ?)",
                now,
                name,
                MAX_TRIES,
                now - PAUSE.toSeconds());
    List<String> hash =
        mayTry
            ? database.column(String.class, "SELECT password_hash FROM staff WHERE name = ?", name)
            : List.of();
    if (!OpenBSDBCrypt.checkPassword(
        hash.isEmpty() ? NOBODY : hash.get(0), password.toCharArray())) {
      return Optional.empty();
    }
    String token = Secrets.random(32);
    database.inOneStep(
        h -> {
          h.execute("UPDATE staff SET tries = 0 WHERE name = ?", name);
          h.execute("DELETE FROM staff_session WHERE expires <= ?", now);
          h.execute(
              "INSERT INTO staff_session VALUES (?, ?, ?, ?)",
              Secrets.digest(token),
              name,
              Secrets.random(16),
              now + SESSION.toSeconds());
        });
    return Optional.of(token);
  }

  public Optional<Login> login(String token) {
    return database.find(
        Login.class,
        "SELECT staff, csrf FROM staff_session WHERE token_hash = ? AND expires > ?",
        Secrets.digest(token),
        clock.instant().getEpochSecond());
  }

  public void logOut(String token) {
    database.change("DELETE FROM staff_session WHERE token_hash = ?", Secrets.digest(token));
  }
}
