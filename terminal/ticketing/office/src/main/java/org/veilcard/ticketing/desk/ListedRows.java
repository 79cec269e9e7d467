package org.veilcard.ticketing.desk;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.veilcard.csv.CsvFile;
import org.veilcard.csv.CsvRow;
import org.veilcard.ticketing.PilotException;

/**
 * The rows of a riders' list, with those of one rider together. They wait in a temporary SQLite
 * database, so a list of any length takes the same memory. SQLite deletes its file by itself.
 */
final class ListedRows implements AutoCloseable {
  /** One row. A text is empty where its cell is. */
  record Line(
      long number,
      String key,
      String rider,
      String name,
      String category,
      Optional<LocalDate> categoryUntil,
      String product,
      int quantity,
      Optional<LocalDate> start) {}

  private static final List<String> COLUMNS =
      List.of("rider", "name", "category", "category_until", "product", "quantity", "start");

  private static final int ROWS_AT_ONCE = 16;

  private final Handle store = Jdbi.open("jdbc:sqlite:");
  private final Set<String> ignored = new LinkedHashSet<>();
  private long inserted;

  /** Reads the file, and refuses what is wrong with a row by itself. */
  ListedRows(Path file, Charset encoding, RiderNumbers numbers) {
    try {
      load(file, encoding, numbers);
    } catch (SQLException e) {
      close();
      throw noRoom(e);
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  private void load(Path file, Charset encoding, RiderNumbers numbers) throws SQLException {
    store.execute(
        """
        CREATE TABLE line (number INTEGER PRIMARY KEY, key TEXT, rider TEXT, name TEXT,
          category TEXT, until TEXT, product TEXT, quantity INTEGER, start TEXT)
        """);
    NonRiders nonRiders = new NonRiders();
    store.begin();
    try (PreparedStatement insert =
        store
            .getConnection()
            .prepareStatement("INSERT INTO line VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)")) {
      CsvFile.of(file, encoding)
          .forEachRow(
              row -> {
                row.filledColumns().stream()
                    .filter(c -> !COLUMNS.contains(c))
                    .forEach(ignored::add);
                nonRiders.check(row, numbers.isKnown(row.text("rider")));
                insert(insert, row, numbers.read(row));
              },
              "rider");
      insert.executeBatch();
    } finally {
      store.commit();
    }
    nonRiders.requireNoneLeft();
    numbers.requireWholeNumbers();
    store.execute("CREATE INDEX line_by_key ON line (key)");
  }

  private void insert(PreparedStatement insert, CsvRow row, String rider) {
    Object[] values = {
      row.line(),
      RiderNumbers.key(rider),
      rider,
      row.text("name"),
      row.text("category"),
      date(row, "category_until"),
      row.text("product"),
      row.integerOr("quantity", 1),
      date(row, "start")
    };
    try {
      for (int i = 0; i < values.length; i++) {
        insert.setObject(i + 1, values[i]);
      }
      insert.addBatch();
      if (++inserted % ROWS_AT_ONCE == 0) {
        insert.executeBatch();
      }
    } catch (SQLException e) {
      throw noRoom(e);
    }
  }

  private static String date(CsvRow row, String column) {
    return row.has(column) ? row.date(column).toString() : "";
  }

  private static PilotException noRoom(SQLException e) {
    return new PilotException("Cannot keep the list in a temporary file: " + e.getMessage(), e);
  }

  /** In the order of each rider's first row, with the rider's other rows right behind it. */
  Stream<Line> byRider() {
    return store
        .select(
            """
            SELECT own.* FROM line head CROSS JOIN line own ON own.key = head.key
            WHERE head.number = (SELECT MIN(number) FROM line WHERE key = head.key)
            ORDER BY head.number, own.number
            """)
        .map((row, context) -> line(row))
        .stream();
  }

  private static Line line(ResultSet row) throws SQLException {
    return new Line(
        row.getLong("number"),
        row.getString("key"),
        row.getString("rider"),
        row.getString("name"),
        row.getString("category"),
        day(row.getString("until")),
        row.getString("product"),
        row.getInt("quantity"),
        day(row.getString("start")));
  }

  private static Optional<LocalDate> day(String text) {
    return text.isEmpty() ? Optional.empty() : Optional.of(LocalDate.parse(text));
  }

  boolean lists(String rider) {
    return store
        .select("SELECT 1 FROM line WHERE key = ? AND rider = ?", RiderNumbers.key(rider), rider)
        .mapTo(Integer.class)
        .findFirst()
        .isPresent();
  }

  Set<String> ignoredColumns() {
    return ignored;
  }

  @Override
  public void close() {
    store.close();
  }
}
