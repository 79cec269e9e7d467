package org.veilcard.ticketing.office;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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
  public static final int MAX_TRIES = 5;
  public static final Duration PAUSE = Duration.ofMinutes(1);

  /** Checked for an unknown name, so that the answer takes as long as for a known one. */
  private static final String NOBODY = "$2y$" + BCRYPT_COST + "$" + ".".repeat(53);

  /** A login, and the value that its forms must send back. */
  public record Login(String staff, Role role, String csrf) {}

  /**
   * A member of staff.
   *
   * @param suspended whether it came back with a backup, and nobody has confirmed it yet
   */
  public record Account(String name, Role role, boolean suspended) {}

  /** All that makes an account what it is. */
  public record Grant(String name, String passwordHash, Role role) {
    @Override
    public String toString() {
      return name;
    }
  }

  private final Database database;
  private final Clock clock;

  Staff(Database database, Clock clock) {
    this.database = database;
    this.clock = clock;
  }

  /** The role that an account keeps, or gets by default: only the first is an administrator. */
  public Role usualRole(String name) {
    return account(name)
        .map(Account::role)
        .orElse(names().isEmpty() ? Role.ADMINISTRATOR : Role.CLERK);
  }

  public void setPassword(String name, String password) {
    setPassword(name, password, usualRole(name));
  }

  /** Adds an account or changes its password, which ends its sessions. */
  public void setPassword(String name, String password, Role role) {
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
          grant(name).ifPresent(this::end);
          h.execute(
              "INSERT INTO staff (name, password_hash, role) VALUES (?, ?, ?)",
              name,
              hash,
              role.name());
        });
  }

  /** Takes effect at once, in sessions that are open too. */
  public void setRole(String name, Role role) {
    Grant old = grant(name).orElseThrow(() -> unknown(name));
    database.inOneStep(
        h -> {
          // A backup must not bring back a higher role. A lower one does no harm.
          if (!role.includes(old.role())) {
            new Revocations(database).add(digest(old));
          }
          h.execute("UPDATE staff SET role = ? WHERE name = ?", role.name(), name);
        });
  }

  public void remove(String name) {
    Grant grant = grant(name).orElseThrow(() -> unknown(name));
    database.inOneStep(h -> end(grant));
  }

  /** Removes the accounts that these digests say have ended, and returns their names. */
  List<String> removeRevoked(Set<String> digests) {
    List<Grant> ended =
        database.list(Grant.class, "SELECT * FROM staff").stream()
            .filter(grant -> digests.contains(digest(grant)))
            .toList();
    ended.forEach(this::end);
    return ended.stream().map(Grant::name).toList();
  }

  /** Revokes every role under this password, since a backup may have the account in any. */
  private void end(Grant grant) {
    for (Role role : Role.values()) {
      new Revocations(database).add(digest(new Grant(grant.name(), grant.passwordHash(), role)));
    }
    database.change("DELETE FROM staff WHERE name = ?", grant.name());
  }

  private String digest(Grant grant) {
    return new Revocations(database).seal("staff " + grant.passwordHash() + grant.role().name());
  }

  private Optional<Grant> grant(String name) {
    return Names.isIdentifier(name)
        ? database.find(Grant.class, "SELECT * FROM staff WHERE name = ?", name)
        : Optional.empty();
  }

  private static PilotException unknown(String name) {
    return new PilotException("There is no member of staff called \"" + name + "\".");
  }

  public List<Account> accounts() {
    return database.list(Account.class, "SELECT * FROM staff ORDER BY name");
  }

  public Optional<Account> account(String name) {
    return accounts().stream().filter(account -> account.name().equals(name)).findFirst();
  }

  /** The accounts that wait to be confirmed after a restore. */
  public List<String> suspended() {
    return accounts().stream().filter(Account::suspended).map(Account::name).toList();
  }

  public void confirm(String name) {
    database.change("UPDATE staff SET suspended = FALSE WHERE name = ?", name);
  }

  public List<String> names() {
    return database.column(String.class, "SELECT name FROM staff ORDER BY name");
  }

  /** Whether the account has had too many wrong passwords to take another now. */
  public boolean mustWait(String name) {
    long since = clock.instant().minus(PAUSE).getEpochSecond();
    String query = "SELECT name FROM staff WHERE name = ? AND tries >= ? AND last_try > ?";
    return !database.column(String.class, query, name, MAX_TRIES, since).isEmpty();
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
      if (mayTry) {
        trail().record(name, "Wrong password", "");
      }
      return Optional.empty();
    }
    if (suspended().contains(name)) {
      throw new PilotException(
          "This office was restored from a backup, and your account waits to be confirmed with: veilcard pilot restore");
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
          trail().record(name, "Login", "");
        });
    return Optional.of(token);
  }

  public Optional<Login> login(String token) {
    return database.find(
        Login.class,
        "SELECT staff, role, csrf FROM staff_session JOIN staff ON name = staff_session.staff WHERE token_hash = ? AND expires > ?",
        Secrets.digest(token),
        clock.instant().getEpochSecond());
  }

  private Trail trail() {
    return new Trail(database, clock);
  }

  public void logOut(String token) {
    login(token).ifPresent(login -> trail().record(login.staff(), "Logout", ""));
    database.change("DELETE FROM staff_session WHERE token_hash = ?", Secrets.digest(token));
  }
}
