package org.veilcard.simulator.internal.javacard;

import com.licel.jcardsim.base.SimulatorRuntime;
import com.licel.jcardsim.base.SimulatorSystem;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import javacard.framework.AID;
import javacard.framework.Applet;
import javacard.framework.ISO7816;
import javacard.framework.ISOException;
import javacard.framework.JCSystem;
import javacard.framework.SystemException;
import javacardx.apdu.ExtendedLength;
import org.jspecify.annotations.Nullable;
import org.veilcard.simulator.spi.CommandApdu;

/**
 * jCardSim's runtime with one applet installed. Commands are dispatched here, since jCardSim hides
 * the cause of a failure, leaves transactions open, and trips over a command of 261 bytes.
 */
final class CardRuntime extends SimulatorRuntime {
  private static final byte[] AID_BYTES = HexFormat.of().parseHex("F05645494C4341524401");
  private static final int LEAST_AID_BYTES = 5;
  private static final byte SELECT_BY_NAME = 0x04;

  /** The bits of P2 that must be clear to select the first match. */
  private static final int SELECT_OPTIONS = 0xE3;

  /** Calls the applet's {@code install}, and keeps the failure that jCardSim would drop. */
  public abstract static class Installer extends Applet {
    private Installer() {}

    public static void install(byte[] array, short offset, byte length) {
      CardRuntime runtime = (CardRuntime) SimulatorSystem.instance();
      try {
        runtime
            .type
            .getMethod("install", byte[].class, short.class, byte.class)
            .invoke(null, array, offset, length);
      } catch (ReflectiveOperationException e) {
        runtime.fault = e.getCause();
      }
    }
  }

  private final Hardware chip;
  private final Class<? extends Applet> type;
  private final Applet applet;
  private final Method process;
  private boolean selected;
  private boolean beingSelected;
  private @Nullable Throwable fault;

  /** Installs an applet, with the parameters that a card manager would pass. */
  CardRuntime(Hardware chip, Class<? extends Applet> type) throws IOException {
    this.chip = chip;
    this.type = type;
    try {
      process = type.getMethod("process", Apdu.class);
    } catch (NoSuchMethodException e) {
      throw new IOException(type + " has no process method.", e);
    }
    byte[] parameters = chip.heap.place(parameters(), JCSystem.CLEAR_ON_RESET, "parameters");
    activateSimulatorRuntimeInstance();
    loadApplet(aid(), Installer.class);
    try {
      installApplet(aid(), parameters, (short) 0, (byte) parameters.length);
    } catch (SystemException unregistered) {
      fault = fault == null ? unregistered : fault;
    }
    if (fault != null) {
      throw new IOException("The applet cannot be installed: " + explain(fault), fault);
    }
    applet = getApplet(aid());
    chip.heap.seal();
  }

  static AID aid() {
    return new AID(AID_BYTES, (short) 0, (byte) AID_BYTES.length);
  }

  static byte[] selectCommand() {
    return HexFormat.of().parseHex("00A404000A" + HexFormat.of().formatHex(AID_BYTES) + "00");
  }

  Hardware chip() {
    return chip;
  }

  Applet applet() {
    return applet;
  }

  /** What the latest command threw, if that was no {@link ISOException}. */
  Optional<Throwable> fault() {
    return Optional.ofNullable(fault);
  }

  @Override
  public boolean isAppletSelecting(Object candidate) {
    return beingSelected;
  }

  @Override
  public void reset() {
    chip.reset();
    selected = false;
  }

  @Override
  public byte[] transmitCommand(byte[] command) {
    activateSimulatorRuntimeInstance();
    fault = null;
    CommandApdu lengths = CommandApdu.parse(command).filter(this::fits).orElse(null);
    if (lengths == null) {
      return status(ISO7816.SW_WRONG_LENGTH);
    }
    boolean selects = isSelect(command);
    beingSelected = selects && namesApplet(command, lengths);
    if (!selected && !beingSelected) {
      return status(selects ? ISO7816.SW_FILE_NOT_FOUND : ISO7816.SW_COMMAND_NOT_ALLOWED);
    }
    chip.apdu.begin(command, lengths);
    try {
      return chip.apdu.end(run());
    } catch (InvocationTargetException e) {
      fault = e.getCause();
    } catch (IllegalAccessException | RuntimeException | BrokenRule | Power.Loss e) {
      fault = e;
    } finally {
      chip.flash.rollBack();
    }
    return status(ISO7816.SW_UNKNOWN);
  }

  private short run() throws InvocationTargetException, IllegalAccessException {
    if (beingSelected && !select()) {
      return ISO7816.SW_APPLET_SELECT_FAILED;
    }
    try {
      process.invoke(applet, chip.apdu);
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof ISOException refusal) {
        return refusal.getReason();
      }
      throw e;
    }
    if (chip.flash.inTransaction()) {
      throw new BrokenRule("The applet returned with a transaction open.");
    }
    return ISO7816.SW_NO_ERROR;
  }

  private boolean select() {
    if (selected) {
      selected = false;
      applet.deselect();
      chip.heap.clear(JCSystem.CLEAR_ON_DESELECT);
    }
    selected = applet.select();
    return selected;
  }

  private boolean fits(CommandApdu lengths) {
    return !lengths.extended()
        || (applet instanceof ExtendedLength
            && chip.spec.carriesExtendedLength()
            && lengths.nc() <= Short.MAX_VALUE);
  }

  private static boolean isSelect(byte[] command) {
    return command[ISO7816.OFFSET_CLA] == ISO7816.CLA_ISO7816
        && command[ISO7816.OFFSET_INS] == ISO7816.INS_SELECT
        && command[ISO7816.OFFSET_P1] == SELECT_BY_NAME
        && (command[ISO7816.OFFSET_P2] & SELECT_OPTIONS) == 0;
  }

  private static boolean namesApplet(byte[] command, CommandApdu lengths) {
    int length = lengths.nc();
    int offset = lengths.dataOffset();
    return length >= LEAST_AID_BYTES
        && length <= AID_BYTES.length
        && Arrays.equals(command, offset, offset + length, AID_BYTES, 0, length);
  }

  /** lv(identifier) ‖ lv(privileges) ‖ lv(the pool's pages, or nothing). */
  private byte[] parameters() {
    int pages = chip.spec.poolPages();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(AID_BYTES.length);
    out.writeBytes(AID_BYTES);
    out.writeBytes(new byte[] {1, 0});
    out.writeBytes(pages == 0 ? new byte[1] : new byte[] {2, (byte) (pages >> 8), (byte) pages});
    return out.toByteArray();
  }

  private static String explain(Throwable failure) {
    if (failure instanceof ISOException refusal) {
      return refusal.getReason() == ISO7816.SW_FILE_FULL
          ? "the card has too little RAM (6A84)."
          : "it refused its parameters (%04X). Check the pool's size."
              .formatted(refusal.getReason());
    }
    if (failure instanceof SystemException system) {
      return switch (system.getReason()) {
        case SystemException.NO_TRANSIENT_SPACE -> "the card has too little RAM.";
        case SystemException.NO_RESOURCE ->
            "the card has too little persistent memory. Choose a smaller pool.";
        default -> "it did not register.";
      };
    }
    return failure.toString();
  }

  private static byte[] status(short word) {
    return new byte[] {(byte) (word >> 8), (byte) word};
  }
}
