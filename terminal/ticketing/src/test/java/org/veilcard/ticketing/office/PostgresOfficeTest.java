package org.veilcard.ticketing.office;

import java.util.Optional;
import org.jdbi.v3.core.Jdbi;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.TestPilot;

/** Runs in a schema of its own on the server that scripts/with-postgres.sh starts. */
class PostgresOfficeTest extends OfficeContract {
  private static final String SERVER = System.getenv("VEILCARD_TEST_POSTGRES");

  @Override
  Optional<String> newDatabase() {
    TestPilot.require(SERVER != null, "PostgreSQL: run the tests under scripts/with-postgres.sh");
    String schema = "test_" + Secrets.random(8);
    Jdbi.create(SERVER).useHandle(handle -> handle.execute("CREATE SCHEMA " + schema));
    return Optional.of(SERVER + "&currentSchema=" + schema);
  }
}
