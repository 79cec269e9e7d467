package org.veilcard.hosting;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool;
import java.util.Objects;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.MigrationState;
import org.flywaydb.core.api.migration.JavaMigration;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.statement.StatementExceptions;
import org.veilcard.credentials.BadInputException;

/** A pool of connections to a database whose schema is up to date. */
public final class MigratedDatabase implements AutoCloseable {
  private static final int CONNECTIONS = 6;

  private final HikariDataSource pool;
  private final Jdbi jdbi;

  /** Connects, and runs what is new in a folder of migrations on the class path. */
  public MigratedDatabase(DataSource source, String migrations, JavaMigration... inJava) {
    HikariConfig config = new HikariConfig();
    config.setDataSource(source);
    config.setMaximumPoolSize(CONNECTIONS);
    config.setMinimumIdle(1);
    try {
      pool = new HikariDataSource(config);
    } catch (HikariPool.PoolInitializationException e) {
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      throw new BadInputException("Cannot open the database. " + cause.getMessage(), e);
    }
    try {
      migrate(pool, migrations, inJava);
    } catch (RuntimeException e) {
      pool.close();
      throw e;
    }
    jdbi = Jdbi.create(pool);
    // An error's message would otherwise carry people's names and codes into the log.
    jdbi.getConfig(StatementExceptions.class)
        .setMessageRendering(StatementExceptions.MessageRendering.NONE);
  }

  public Jdbi jdbi() {
    return jdbi;
  }

  @Override
  public void close() {
    pool.close();
  }

  private static void migrate(DataSource source, String migrations, JavaMigration[] inJava) {
    Flyway flyway =
        Flyway.configure()
            .dataSource(source)
            .locations("classpath:" + migrations)
            .javaMigrations(inJava)
            .failOnMissingLocations(true)
            .load();
    try {
      flyway.migrate();
      if (flyway.info().current().getState() == MigrationState.FUTURE_SUCCESS) {
        throw new BadInputException(
            "The database was migrated by a newer Veilcard. Use that version.");
      }
    } catch (FlywayException e) {
      throw new BadInputException("Cannot migrate the database. " + e.getMessage(), e);
    }
  }
}
