package org.veilcard.ticketing.office;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Optional;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilcard.credentials.spi.Turns;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.TestPilot;
import org.veilcard.ticketing.database.Database;
import org.veilcard.ticketing.database.DatabaseMove;
import org.veilcard.ticketing.desk.Order;
import org.veilcard.ticketing.setup.Pilot;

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

  @Override
  void assertTurnIsTaken(Turns turns) {
    String attempt = "SELECT pg_try_advisory_xact_lock(?)";
    boolean free =
        Jdbi.create(SERVER)
            .withHandle(
                h -> h.select(attempt, Secrets.shortDigest("rides")).mapTo(boolean.class).one());
    assertThat(free).isFalse();
  }

  @Test
  void aRunningPilotMovesWholeAndLeavesNoSecondBooks(@TempDir Path elsewhere) throws Exception {
    try (TestPilot world = new TestPilot(elsewhere);
        Database own = Database.sqlite(world.pilot.databaseFile());
        Database server = Database.at(newDatabase().orElseThrow())) {
      world.office.staff().setPassword("ada", TestPilot.PASSWORD);
      world.giveCard();
      world.sell("single");
      Path folder = world.pilot.folder();
      assertThatThrownBy(() -> DatabaseMove.admit(own, server, folder))
          .hasMessageContaining("veilcard pilot move");

      DatabaseMove.move(own, server);
      DatabaseMove.admit(own, server, folder);
      Office moved = new Office(world.pilot, server, world.office.clock());
      assertThat(world.office.hasMoved()).isTrue();
      assertThat(moved.hasMoved()).isFalse();
      assertThat(moved.sales().of(TestPilot.RIDER))
          .isEqualTo(world.office.sales().of(TestPilot.RIDER));
      assertThat(moved.staff().logIn("ada", TestPilot.PASSWORD)).isPresent();
      assertThat(
              world
                  .deskOf(moved)
                  .sell(new Order("x", TestPilot.RIDER, "city-month", 1), news -> {})
                  .holds())
          .hasSize(2);
      assertThatThrownBy(() -> world.sell("single")).hasMessageContaining("moved to PostgreSQL");
      assertThatThrownBy(() -> DatabaseMove.requireInUse(own))
          .hasMessageContaining("VEILCARD_DATABASE_URL");
    }
  }

  @Test
  void aPilotThatBeginsOnTheServerKeepsItsSchemeAndLeavesItsFile(@TempDir Path elsewhere) {
    try (Database own = Database.sqlite(elsewhere.resolve("office.db"));
        Database server = Database.at(newDatabase().orElseThrow())) {
      own.set(Pilot.CHOSEN_SCHEME, "idemix-2048");
      DatabaseMove.admit(own, server, elsewhere);
      DatabaseMove.requireInUse(own);
      assertThat(server.setting(Pilot.CHOSEN_SCHEME)).contains("idemix-2048");

      server.change("INSERT INTO gate (name, station) VALUES ('a', 'central')");
      DatabaseMove.admit(own, server, elsewhere);
      assertThatThrownBy(() -> DatabaseMove.requireInUse(own)).hasMessageContaining("PostgreSQL");
    }
  }
}
