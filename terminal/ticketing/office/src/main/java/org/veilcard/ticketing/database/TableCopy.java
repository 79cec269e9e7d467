package org.veilcard.ticketing.database;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;
import org.veilcard.ticketing.PilotException;

/** Copies every row of an office from one database to another, of either kind. */
final class TableCopy {
  private static final int ROWS_AT_A_TIME = 1000;

  private TableCopy() {}

  /** The office's tables in the order of their creation, so that none refers to a later one. */
  static List<String> tables(Handle sqlite) {
    return sqlite
        .select(
            """
            SELECT name FROM sqlite_master WHERE type = 'table'
            AND name NOT LIKE 'flyway%' AND name NOT LIKE 'sqlite%' ORDER BY rowid
            """)
        .mapTo(String.class)
        .list();
  }

  /** Replaces what {@code to} holds. Both handles are in a transaction. */
  static void run(List<String> tables, Handle from, Handle to) {
    for (int i = tables.size() - 1; i >= 0; i--) {
      to.execute("DELETE FROM " + tables.get(i));
    }
    try {
      for (String table : tables) {
        copy(table, from.getConnection(), to.getConnection());
      }
    } catch (SQLException e) {
      throw new PilotException("Cannot copy the database. " + e.getMessage(), e);
    }
  }

  private static void copy(String table, Connection from, Connection to) throws SQLException {
    // SQLite hands out a boolean as a number, so each value is read as the type that it must have.
    Map<String, Integer> types = columnTypes(table, to);
    String columns = String.join(", ", types.keySet());
    String marks = String.join(", ", Collections.nCopies(types.size(), "?"));
    try (Statement query = from.createStatement();
        PreparedStatement insert =
            to.prepareStatement(
                "INSERT INTO %s (%s) VALUES (%s)".formatted(table, columns, marks))) {
      query.setFetchSize(ROWS_AT_A_TIME);
      try (ResultSet rows = query.executeQuery("SELECT " + columns + " FROM " + table)) {
        for (long count = 1; rows.next(); count++) {
          int column = 0;
          for (int type : types.values()) {
            column++;
            boolean isFlag = type == Types.BIT || type == Types.BOOLEAN;
            Object value = rows.getObject(column);
            insert.setObject(column, isFlag && value != null ? rows.getBoolean(column) : value);
          }
          insert.addBatch();
          if (count % ROWS_AT_A_TIME == 0) {
            insert.executeBatch();
          }
        }
      }
      insert.executeBatch();
    }
  }

  private static Map<String, Integer> columnTypes(String table, Connection database)
      throws SQLException {
    try (Statement query = database.createStatement();
        ResultSet none = query.executeQuery("SELECT * FROM " + table + " WHERE 1 = 0")) {
      ResultSetMetaData columns = none.getMetaData();
      Map<String, Integer> types = new LinkedHashMap<>();
      for (int i = 1; i <= columns.getColumnCount(); i++) {
        types.put(columns.getColumnName(i), columns.getColumnType(i));
      }
      return types;
    }
  }
}
