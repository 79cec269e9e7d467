package org.veilcard.simulator;

import java.io.IOException;
import java.util.ServiceLoader;
import org.veilcard.simulator.spi.Machine;

/** Starts the chips of one platform. Implementations are found through {@link ServiceLoader}. */
public interface MachineProvider {
  /** The platform whose chips this provider starts. */
  Platform platform();

  /** A powered chip with the application installed and not personalised. */
  Machine start(CardSpec spec) throws IOException;

  /** The same chip with nothing but the {@link CalibrationApplication}. */
  Machine startCalibration(CardSpec spec) throws IOException;

  /** Starts a chip through the provider of the specification's platform. */
  static Machine startFor(CardSpec spec) throws IOException {
    return of(spec.platform()).start(spec);
  }

  /** The provider of a platform. */
  static MachineProvider of(Platform platform) throws IOException {
    for (MachineProvider provider :
        ServiceLoader.load(MachineProvider.class, MachineProvider.class.getClassLoader())) {
      if (provider.platform() == platform) {
        return provider;
      }
    }
    throw new IOException(
        "No simulator for %s is on the class path. If you merge jars, keep META-INF/services."
            .formatted(platform));
  }
}
