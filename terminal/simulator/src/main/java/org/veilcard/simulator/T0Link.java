package org.veilcard.simulator;

import java.io.IOException;
import java.util.Arrays;
import org.veilcard.simulator.meter.WorkCounter;
import org.veilcard.simulator.spi.CommandApdu;
import org.veilcard.simulator.spi.Machine;

/**
 * What a card's operating system does under T=0, where data flows one way in each exchange: it
 * holds back the reply to a command with data until GET RESPONSE asks for it.
 */
final class T0Link {
  private static final byte INS_GET_RESPONSE = (byte) 0xC0;
  private static final byte SW1_MORE = 0x61;
  private static final byte SW1_WRONG_LE = 0x6C;
  private static final int STATUS_BYTES = 2;
  private static final byte[] NOTHING = {};

  private byte[] held = NOTHING;

  void reset() {
    held = NOTHING;
  }

  byte[] process(Machine machine, byte[] command, WorkCounter counter) throws IOException {
    CommandApdu apdu = CommandApdu.parse(command).orElse(null);
    if (apdu != null && apdu.nc() == 0 && command[1] == INS_GET_RESPONSE && held.length > 0) {
      return fetch(apdu.ne());
    }
    held = NOTHING;
    if (apdu == null || apdu.extended()) {
      return new byte[] {0x67, 0x00};
    }
    if (apdu.nc() == 0) {
      return machine.process(command, counter);
    }
    byte[] withoutLe = Arrays.copyOf(command, apdu.dataOffset() + apdu.nc());
    byte[] response = machine.process(withoutLe, counter);
    if (response.length == STATUS_BYTES) {
      return response;
    }
    held = response;
    return new byte[] {SW1_MORE, (byte) (held.length - STATUS_BYTES)};
  }

  /** An Le of 00 takes all there is, as it does through a reader's driver. */
  private byte[] fetch(int ne) {
    int available = held.length - STATUS_BYTES;
    if (ne == 0) {
      return new byte[] {SW1_WRONG_LE, (byte) available};
    }
    byte[] all = held;
    if (ne >= available) {
      held = NOTHING;
      return all;
    }
    held = Arrays.copyOfRange(all, ne, all.length);
    byte[] part = Arrays.copyOf(all, ne + STATUS_BYTES);
    part[ne] = SW1_MORE;
    part[ne + 1] = (byte) (available - ne);
    return part;
  }
}
