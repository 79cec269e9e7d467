package org.veilcard.simulator.internal;

import java.io.IOException;
import org.veilcard.simulator.Platform;
import org.veilcard.simulator.internal.javacard.JavaCardMachine;
import org.veilcard.simulator.internal.multos.MultosMachine;

/** Starts the machine of each platform. */
final class Machines {
  private Machines() {}

  static Machine start(CardSpec spec) throws IOException {
    if (spec.platform() == Platform.JAVA_CARD) {
      return new JavaCardMachine(spec);
    }
    return MultosMachine.start(spec);
  }
}
