package org.veilcard.ticketing.database;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;
import org.flywaydb.core.api.MigrationVersion;
import org.flywaydb.core.api.migration.Context;
import org.flywaydb.core.api.migration.JavaMigration;
import org.jspecify.annotations.Nullable;

/**
 * Migration 4: works out what the books of schema 2 left unsaid about each sale. It is in Java
 * because the two databases share no arithmetic on dates.
 */
final class EarlierSalesMigration implements JavaMigration {
  @Override
  public MigrationVersion getVersion() {
    return MigrationVersion.fromVersion("4");
  }

  @Override
  public String getDescription() {
    return "earlier sales";
  }

  @Override
  public @Nullable Integer getChecksum() {
    return null;
  }

  @Override
  public boolean canExecuteInTransaction() {
    return true;
  }

  @Override
  public void migrate(Context context) throws SQLException {
    Connection connection = context.getConnection();
    try (Statement statement = connection.createStatement()) {
      // Which of several cards got a sale was not recorded.
      statement.execute(
          """
          UPDATE sale SET name = product, card = CASE
            WHEN (SELECT COUNT(*) FROM card WHERE card.rider = sale.rider) = 1 THEN 1 ELSE 0 END
          """);
      try (PreparedStatement update =
              connection.prepareStatement(
                  "UPDATE sale SET line = ?, first_day = ? WHERE reference = ?");
          ResultSet sales =
              statement.executeQuery("SELECT * FROM sale ORDER BY rider, day, expiry")) {
        number(sales, update);
        update.executeBatch();
      }
    }
  }

  /** A pass that was bought during another ran on from its end. */
  private static void number(ResultSet sales, PreparedStatement update) throws SQLException {
    Map<String, Integer> lines = new HashMap<>();
    Map<String, LocalDate> coveredUntil = new HashMap<>();
    while (sales.next()) {
      String rider = sales.getString("rider");
      LocalDate first = LocalDate.parse(sales.getString("day"));
      LocalDate expiry = LocalDate.parse(sales.getString("expiry"));
      LocalDate covered = coveredUntil.getOrDefault(rider, LocalDate.EPOCH);
      if (sales.getInt("rides") == 0 && expiry.isAfter(covered)) {
        first = first.isAfter(covered) ? first : covered.plusDays(1);
        coveredUntil.put(rider, expiry);
      }
      update.setInt(1, lines.merge(rider, 1, Integer::sum));
      update.setString(2, first.toString());
      update.setString(3, sales.getString("reference"));
      update.addBatch();
    }
  }
}
