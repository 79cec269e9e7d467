package org.veilcard.ticketing.database;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.jdbi.v3.core.HandleConsumer;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;
import org.jdbi.v3.core.transaction.TransactionIsolationLevel;
import org.veilcard.credentials.spi.Turns;
import org.veilcard.hosting.MigratedDatabase;
import org.veilcard.hosting.Postgres;
import org.veilcard.hosting.Sqlite;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.PilotFiles;

/** The back office's database, migrated to this version. */
public final class Database implements AutoCloseable {
  private final MigratedDatabase migrated;
  private final Jdbi jdbi;
  private final Optional<Path> file;

  private Database(DataSource source, Optional<Path> file) {
    this.file = file;
    migrated =
        new MigratedDatabase(
            source, "org/veilcard/ticketing/migrations", new EarlierSalesMigration());
    jdbi = migrated.jdbi();
    jdbi.registerColumnMapper(
        LocalDate.class, (rows, column, context) -> LocalDate.parse(rows.getString(column)));
  }

  /** A PostgreSQL URL, or an SQLite file that exists: a slip must not start an empty office. */
  public static Database at(String place) {
    if (isUrl(place)) {
      return new Database(Postgres.open(place), Optional.empty());
    }
    if (!Files.isRegularFile(Path.of(place))) {
      throw new PilotException("There is no database at " + place + ".");
    }
    return sqlite(Path.of(place));
  }

  public static boolean isUrl(String place) {
    return place.matches("[a-z]{2,}:.*");
  }

  /** Opens or creates a file. */
  public static Database sqlite(Path file) {
    return new Database(Sqlite.open(file), Optional.of(file));
  }

  /** Runs statements as one transaction, with whatever else this thread runs on the database. */
  public void inOneStep(HandleConsumer<RuntimeException> statements) {
    jdbi.useTransaction(statements);
  }

  /** The rows of a query as records, matched by the names of their components. */
  public <T extends Record> List<T> list(Class<T> type, String sql, Object... arguments) {
    return jdbi.withHandle(h -> h.select(sql, arguments).map(ConstructorMapper.of(type)).list());
  }

  public <T extends Record> Optional<T> find(Class<T> type, String sql, Object... arguments) {
    return list(type, sql, arguments).stream().findFirst();
  }

  /** The one column of a query. */
  public <T> List<T> column(Class<T> type, String sql, Object... arguments) {
    return jdbi.withHandle(h -> h.select(sql, arguments).mapTo(type).list());
  }

  /** Runs a statement, and tells whether it changed a row. */
  public boolean change(String sql, Object... arguments) {
    return jdbi.withHandle(h -> h.execute(sql, arguments)) > 0;
  }

  /** A value that every instance shares. */
  public Optional<String> setting(String name) {
    return column(String.class, "SELECT value FROM setting WHERE name = ?", name).stream()
        .findFirst();
  }

  public void set(String name, String value) {
    change(
        "INSERT INTO setting VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET value = excluded.value",
        name,
        value);
  }

  /** Whether no account, gate or rider has been entered. */
  public boolean isEmpty() {
    return column(
            Integer.class, "SELECT 1 FROM staff UNION SELECT 1 FROM gate UNION SELECT 1 FROM rider")
        .isEmpty();
  }

  /** A lock of this name, which every process on this database shares. */
  public Turns turns(String name) {
    return file.map(path -> DatabaseTurns.besideFile(path, name))
        .orElseGet(() -> DatabaseTurns.onServer(jdbi, name));
  }

  /**
   * Writes a consistent copy to a new SQLite file, while this database is in use.
   *
   * @param amend changes the copy; what it deletes is overwritten
   */
  public void copyTo(Path target, Consumer<Database> amend) {
    if (file.isPresent()) {
      PilotFiles.write(target, new byte[0]);
      change("VACUUM INTO ?", target.toAbsolutePath().toString());
    }
    try (Database copy = sqlite(target)) {
      if (file.isEmpty()) {
        jdbi.useTransaction(
            TransactionIsolationLevel.REPEATABLE_READ,
            from -> copy.inOneStep(to -> TableCopy.run(TableCopy.tables(to), from, to)));
      }
      amend.accept(copy);
    }
  }

  @Override
  public void close() {
    migrated.close();
  }
}
