package org.veilcard.card.spi;

import java.util.List;
import java.util.ServiceLoader;
import org.veilcard.credentials.Scheme;

/** The registered drivers, loaded once. */
final class Drivers {
  private static final List<CardDriver> ALL =
      ServiceLoader.load(CardDriver.class, CardDriver.class.getClassLoader()).stream()
          .map(ServiceLoader.Provider::get)
          .toList();

  private Drivers() {}

  static CardDriver of(Scheme scheme) {
    return ALL.stream()
        .filter(driver -> driver.schemes().contains(scheme))
        .findFirst()
        .orElseThrow(() -> new IllegalStateException("No card driver is registered for " + scheme));
  }
}
