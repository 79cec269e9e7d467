package org.veilcard.ticketing.office;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.channels.OverlappingFileLockException;
import java.util.Optional;
import org.veilcard.credentials.spi.Turns;

class SqliteOfficeTest extends OfficeContract {
  @Override
  Optional<String> newDatabase() {
    return Optional.empty();
  }

  /** Within one process, Java refuses the lock for which another process would wait. */
  @Override
  void assertTurnIsTaken(Turns turns) {
    assertThatThrownBy(turns::take).isInstanceOf(OverlappingFileLockException.class);
  }
}
