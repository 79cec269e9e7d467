package org.veilcard.hosting;

import java.nio.file.Files;
import java.nio.file.Path;
import javax.sql.DataSource;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;
import org.veilcard.credentials.SafeFiles;

/** Opens SQLite files so that a commit survives a power cut, and what is deleted is overwritten. */
public final class Sqlite {
  private static final int WAIT_FOR_LOCK_MS = 60_000;

  private Sqlite() {}

  public static DataSource open(Path file) {
    if (!Files.exists(file)) {
      // SQLite would let every user read it, and gives its log the same rights.
      SafeFiles.createPrivate(file, new byte[0]);
    }
    SQLiteConfig config = new SQLiteConfig();
    config.setJournalMode(SQLiteConfig.JournalMode.WAL);
    config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
    config.setTransactionMode(SQLiteConfig.TransactionMode.IMMEDIATE);
    config.setPragma(SQLiteConfig.Pragma.SECURE_DELETE, "true");
    config.setBusyTimeout(WAIT_FOR_LOCK_MS);
    config.enforceForeignKeys(true);
    config.setGetGeneratedKeys(false);
    SQLiteDataSource source = new SQLiteDataSource(config);
    source.setUrl("jdbc:sqlite:" + file.toAbsolutePath().toUri());
    return source;
  }
}
