package org.veilcard.simulator;

import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;
import org.veilcard.simulator.spi.Machine;

/**
 * The small application that times a chip's operations. Every simulated card has it beside
 * Veilcard, as a real card has after both were flashed. It is started when it is first selected,
 * and a card's file keeps nothing of it.
 */
public final class CalibrationApplication {
  /** Its application identifier. */
  public static final String AID = "F05645494C43414C01";

  private static final byte[] SELECT_BY_NAME = {0x00, (byte) 0xA4, 0x04};

  private final CardSpec spec;
  private @Nullable Machine machine;
  private boolean selected;

  CalibrationApplication(CardSpec spec) {
    this.spec = spec;
  }

  /** The command that selects it. */
  public static byte[] select() {
    return HexFormat.of().parseHex("00A4040009" + AID);
  }

  /** The machine that this command is for: this application's while it is selected. */
  Machine addressee(byte[] command, Machine veilcard) throws IOException {
    if (startsWith(command, SELECT_BY_NAME)) {
      selected = startsWith(command, select());
      if (selected) {
        veilcard.reset();
      }
    }
    if (!selected) {
      return veilcard;
    }
    if (machine == null) {
      machine = MachineProvider.of(spec.platform()).startCalibration(spec);
    }
    return machine;
  }

  void deselect() {
    selected = false;
  }

  void close() throws IOException {
    if (machine != null) {
      machine.close();
    }
  }

  private static boolean startsWith(byte[] bytes, byte[] start) {
    return bytes.length >= start.length
        && Arrays.equals(bytes, 0, start.length, start, 0, start.length);
  }
}
