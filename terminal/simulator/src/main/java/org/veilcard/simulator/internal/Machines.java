package org.veilcard.simulator.internal;

import java.io.IOException;

/** Starts the machine of each platform. */
final class Machines {
  private Machines() {}

  static Machine start(CardSpec spec) throws IOException {
    return switch (spec.platform()) {
      case JAVA_CARD -> throw new IOException("This build has no Java Card machine.");
      // The platforms share nothing but the seam.
      case MULTOS -> throw new IOException("This build has no MULTOS machine.");
    };
  }
}
