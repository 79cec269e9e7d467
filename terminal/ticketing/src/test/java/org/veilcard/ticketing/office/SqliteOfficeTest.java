package org.veilcard.ticketing.office;

import java.util.Optional;

class SqliteOfficeTest extends OfficeContract {
  @Override
  Optional<String> newDatabase() {
    return Optional.empty();
  }
}
