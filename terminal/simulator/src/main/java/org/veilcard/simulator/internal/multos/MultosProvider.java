package org.veilcard.simulator.internal.multos;

import java.io.IOException;
import java.util.List;
import org.veilcard.simulator.CardSpec;
import org.veilcard.simulator.MachineProvider;
import org.veilcard.simulator.Platform;
import org.veilcard.simulator.Quirk;
import org.veilcard.simulator.spi.Machine;

/** Starts MULTOS cards, which run the application's C code in a child process. */
public final class MultosProvider implements MachineProvider {
  @Override
  public Platform platform() {
    return Platform.MULTOS;
  }

  @Override
  public Machine start(CardSpec spec) throws IOException {
    return MultosMachine.start(spec);
  }

  @Override
  public Machine startCalibration(CardSpec spec) throws IOException {
    return new MultosMachine(
        List.of(Programs.calibration().toString()), !spec.has(Quirk.NO_CURVES));
  }
}
