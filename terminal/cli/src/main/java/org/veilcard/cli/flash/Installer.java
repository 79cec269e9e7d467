package org.veilcard.cli.flash;

import java.io.IOException;
import java.util.List;

/** Puts the application on one platform's cards, and takes it off. */
interface Installer {
  /** Refuses now, before the card is touched, what would fail later. */
  void requireReady() throws IOException;

  /** What {@link #remove} would do. */
  List<String> removalPlan();

  /** What {@link #install} would do. */
  List<String> installPlan();

  /** Deletes the application with all its credentials. */
  void remove(Target card) throws IOException;

  /** Installs on a card where the application does not answer. Never deletes credentials. */
  void install(Target card) throws IOException;
}
