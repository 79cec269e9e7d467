package org.veilcard.simulator.internal.javacard;

import com.licel.jcardsim.base.SimulatorSystem;
import java.util.ArrayList;
import java.util.List;
import javacard.framework.JCSystem;
import org.veilcard.simulator.CardSpec;
import org.veilcard.simulator.Quirk;

/** One card's hardware, which the API's static methods reach through {@link #current}. */
final class Hardware {
  /** The least that JCAlgTest found free on a J3R180. */
  private static final int DEFAULT_RAM_BYTES = 3210;

  private static final int J3R180_COMMIT_BYTES = 5120;
  private static final int J3H145_RAM_BYTES = 2002;
  private static final int SMARTCAFE_BYTES = 755;

  final CardSpec spec;
  final CommandWork tally = new CommandWork();
  final Heap heap;
  final Flash flash;
  final Apdu apdu;
  private final List<Runnable> resets = new ArrayList<>();
  private Randomness randomness = new Randomness();

  Hardware(CardSpec spec) {
    this.spec = spec;
    boolean smallest = spec.has(Quirk.RAM_755);
    int ram = spec.has(Quirk.RAM_2002) ? J3H145_RAM_BYTES : DEFAULT_RAM_BYTES;
    heap = new Heap(smallest ? SMARTCAFE_BYTES : ram, this::writeNewObject);
    int mostWrites =
        spec.has(Quirk.LENIENT) ? Integer.MAX_VALUE : PublishedLimits.TRANSACTION_WRITES;
    flash = new Flash(heap, tally, smallest ? SMARTCAFE_BYTES : J3R180_COMMIT_BYTES, mostWrites);
    apdu = new Apdu(spec.has(Quirk.T0));
    heap.place(apdu.getBuffer(), JCSystem.CLEAR_ON_RESET, "APDU buffer");
  }

  /** The chip whose applet runs on this thread. */
  static Hardware current() {
    return ((CardRuntime) SimulatorSystem.instance()).chip();
  }

  void connect(Power power, Randomness source) {
    flash.connect(power);
    randomness = source;
  }

  byte[] random(int length) {
    return randomness.draw(length);
  }

  /** Registers an engine's loss of its running state. */
  void onReset(Runnable action) {
    resets.add(action);
  }

  void reset() {
    flash.rollBack();
    heap.clear(JCSystem.CLEAR_ON_RESET);
    resets.forEach(Runnable::run);
  }

  /** Delivers the result of an API call. Only persistent memory adds to the call's price. */
  short output(byte[] result, byte[] array, int offset) {
    Ranges.check(array, offset, result.length);
    if (heap.isPersistent(array)) {
      flash.writeBlock(array, offset, result, Flash.Kind.NON_ATOMIC, false);
    } else {
      System.arraycopy(result, 0, array, offset, result.length);
    }
    return (short) result.length;
  }

  private void writeNewObject(int bytes) {
    flash.writeNewObject(bytes);
  }
}
