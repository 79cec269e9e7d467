package org.veilcard.simulator.samples;

import javacard.framework.APDU;
import javacard.framework.Applet;
import javacard.framework.ISO7816;
import javacard.framework.ISOException;
import javacard.framework.JCSystem;
import javacard.framework.OwnerPIN;
import javacard.framework.Util;
import javacardx.apdu.ExtendedLength;

/** One instruction for each way of using memory. P1 is the value to write. */
public final class MemoryApplet extends Applet implements ExtendedLength {
  public static final byte SUM = 1;
  public static final byte COMMIT = 2;
  public static final byte ABORT = 3;
  public static final byte FILL_NON_ATOMIC = 4;
  public static final byte COPY_PAGE = 5;
  public static final byte CHECK_PIN_AND_ABORT = 6;
  public static final byte READ = 7;
  public static final byte SET_RAM = 8;
  public static final byte ALLOCATE = 9;
  public static final byte OVERRUN = 10;
  public static final byte ECHO = 11;
  public static final byte OVERFILL_TRANSACTION = 12;
  public static final byte WRITE_STATIC = 13;
  public static final byte WRITE_AND_SWALLOW = 14;
  public static final byte THROW_IN_TRANSACTION = 15;
  public static final byte FREE_RAM = 16;

  private static final byte[] CONSTANT = {1, 2};

  /** The durable state, which the simulator finds by this class's name. */
  static final class Persistent {
    final byte[] bytes = new byte[8];
    final short[] shorts = new short[2];
    final Object[] pages = {new byte[300], new byte[300]};
    final OwnerPIN pin = new OwnerPIN((byte) 3, (byte) 2);
  }

  private final Persistent state = new Persistent();
  private final byte[] untilReset =
      JCSystem.makeTransientByteArray((short) 1, JCSystem.CLEAR_ON_RESET);
  private final byte[] ram =
      JCSystem.makeTransientByteArray((short) 1000, JCSystem.CLEAR_ON_DESELECT);
  private byte field;

  public static void install(byte[] parameters, short offset, byte length) {
    MemoryApplet applet = new MemoryApplet();
    applet.state.pin.update(CONSTANT, (short) 0, (byte) 2);
    applet.register();
  }

  @Override
  public void process(APDU apdu) {
    if (selectingApplet()) {
      return;
    }
    byte[] buffer = apdu.getBuffer();
    byte value = buffer[ISO7816.OFFSET_P1];
    switch (buffer[ISO7816.OFFSET_INS]) {
      case SUM -> sum(value);
      case COMMIT -> {
        beginAndWrite(value);
        JCSystem.commitTransaction();
      }
      case ABORT -> {
        beginAndWrite(value);
        JCSystem.abortTransaction();
      }
      case THROW_IN_TRANSACTION -> {
        beginAndWrite(value);
        ISOException.throwIt(ISO7816.SW_WRONG_DATA);
      }
      case FILL_NON_ATOMIC -> Util.arrayFillNonAtomic(state.bytes, (short) 0, (short) 8, value);
      case COPY_PAGE -> copyPage();
      case CHECK_PIN_AND_ABORT -> {
        JCSystem.beginTransaction();
        state.pin.check(buffer, ISO7816.OFFSET_P1, (byte) 2);
        JCSystem.abortTransaction();
      }
      case READ -> read(apdu, buffer);
      case SET_RAM -> {
        untilReset[0] = value;
        ram[0] = value;
      }
      case ALLOCATE -> state.pages[0] = new byte[1];
      case OVERRUN -> state.bytes[8] = value;
      case ECHO -> echo(apdu, buffer);
      case OVERFILL_TRANSACTION -> {
        JCSystem.beginTransaction();
        for (byte i = 0; i < value; i++) {
          copyPage();
        }
        JCSystem.commitTransaction();
      }
      case WRITE_STATIC -> CONSTANT[0] = value;
      case WRITE_AND_SWALLOW -> writeAndSwallow(value);
      case FREE_RAM -> {
        short free = JCSystem.getAvailableMemory(JCSystem.MEMORY_TYPE_TRANSIENT_DESELECT);
        apdu.setOutgoingAndSend((short) 0, Util.setShort(buffer, (short) 0, free));
      }
      default -> ISOException.throwIt(ISO7816.SW_INS_NOT_SUPPORTED);
    }
  }

  private short sum(short count) {
    short total = 0;
    for (short i = 0; i < count; i++) {
      total = (short) (total + ram[i]);
    }
    return total;
  }

  private void beginAndWrite(byte value) {
    JCSystem.beginTransaction();
    state.bytes[0] = value;
    state.shorts[1] = value;
    field = value;
  }

  private void copyPage() {
    Util.arrayCopy(
        (byte[]) state.pages[0], (short) 0, (byte[]) state.pages[1], (short) 0, (short) 300);
  }

  private void writeAndSwallow(byte value) {
    try {
      state.bytes[0] = value;
    } catch (Throwable anything) {
      state.bytes[1] = value;
    }
  }

  /** bytes[0] ‖ shorts[1] ‖ field ‖ RAM until reset ‖ RAM until deselect ‖ tries. */
  private void read(APDU apdu, byte[] buffer) {
    buffer[0] = state.bytes[0];
    buffer[1] = (byte) state.shorts[1];
    buffer[2] = field;
    buffer[3] = untilReset[0];
    buffer[4] = ram[0];
    buffer[5] = state.pin.getTriesRemaining();
    apdu.setOutgoingAndSend((short) 0, (short) 6);
  }

  private void echo(APDU apdu, byte[] buffer) {
    short part = apdu.setIncomingAndReceive();
    short offset = apdu.getOffsetCdata();
    short length = 0;
    while (part > 0) {
      length = Util.arrayCopyNonAtomic(buffer, offset, ram, length, part);
      part = apdu.receiveBytes(offset);
    }
    apdu.setOutgoing();
    apdu.setOutgoingLength(length);
    apdu.sendBytesLong(ram, (short) 0, length);
  }
}
