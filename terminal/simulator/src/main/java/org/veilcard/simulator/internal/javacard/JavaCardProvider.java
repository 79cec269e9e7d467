package org.veilcard.simulator.internal.javacard;

import java.io.IOException;
import org.veilcard.simulator.CardSpec;
import org.veilcard.simulator.MachineProvider;
import org.veilcard.simulator.Platform;
import org.veilcard.simulator.spi.Machine;

/** Starts Java Cards, which run the applet's classes inside this JVM. */
public final class JavaCardProvider implements MachineProvider {
  @Override
  public Platform platform() {
    return Platform.JAVA_CARD;
  }

  @Override
  public Machine start(CardSpec spec) throws IOException {
    return new JavaCardMachine(spec);
  }

  @Override
  public Machine startCalibration(CardSpec spec) throws IOException {
    return new JavaCardMachine(spec, CardRuntime.CALIBRATION_APPLET);
  }
}
