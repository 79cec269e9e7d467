package org.veilcard.ticketing.office;

import java.util.List;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.database.Database;

/**
 * What has been shut out or erased for good, as digests that say nothing to an outsider. Gates keep
 * a copy of them, so that going back to a backup revives none.
 */
final class Revocations {
  private static final String KEY = "seal_key";

  private final Database database;

  Revocations(Database database) {
    this.database = database;
  }

  /** A digest that only this office can compute. */
  String seal(String text) {
    return Secrets.mac(key(), text);
  }

  /** Drawn at its first use. A backup must have it, to know its own seals after a restore. */
  String key() {
    if (database.setting(KEY).isEmpty()) {
      database.change(
          "INSERT INTO setting VALUES (?, ?) ON CONFLICT DO NOTHING", KEY, Secrets.random(32));
    }
    return database.setting(KEY).orElseThrow();
  }

  String ofRider(String id) {
    return seal("rider " + id);
  }

  /** Tells whether the digest is new. */
  boolean add(String digest) {
    return database.change("INSERT INTO revocation VALUES (?) ON CONFLICT DO NOTHING", digest);
  }

  boolean has(String digest) {
    String query = "SELECT digest FROM revocation WHERE digest = ?";
    return !database.column(String.class, query, digest).isEmpty();
  }

  List<String> all() {
    return database.column(String.class, "SELECT digest FROM revocation ORDER BY digest");
  }
}
