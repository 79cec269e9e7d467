package org.veilcard.simulator.internal.javacard;

import com.licel.jcardsim.base.SimulatorRuntime;
import com.licel.jcardsim.base.SimulatorSystem;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import javacard.framework.AID;
import javacard.framework.Applet;
import javacard.framework.ISO7816;
import javacard.framework.ISOException;
import javacard.framework.JCSystem;
import javacard.framework.SystemException;
import javacardx.apdu.ExtendedLength;
import org.jspecify.annotations.Nullable;
import org.veilcard.simulator.CalibrationApplication;
import org.veilcard.simulator.Quirk;
import org.veilcard.simulator.spi.CommandApdu;

/**
 * jCardSim's runtime with one package's applet installed. Commands are dispatched here, since
 * jCardSim hides the cause of a failure, leaves transactions open, and trips over a command of 261
 * bytes.
 */
final class CardRuntime extends SimulatorRuntime {
  /** The one applet that is installed under an identifier other than Veilcard's. */
  static final String CALIBRATION_APPLET = "org.veilcard.calibration.CalibrationApplet";

  private static final byte[] AID_BYTES = HexFormat.of().parseHex("F05645494C4341524401");
  private static final byte[] EMPTY_APPLET_AID = HexFormat.of().parseHex("F05645494C4341524400");

  /** Class and instruction of CLAIM, the only command in which an applet may allocate here. */
  private static final byte[] CLAIM = {(byte) 0x80, 0x02};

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
            .installing
            .getMethod("install", byte[].class, short.class, byte.class)
            .invoke(null, array, offset, length);
      } catch (ReflectiveOperationException e) {
        runtime.fault = e.getCause();
      }
    }
  }

  private record Instance(AID aid, Applet applet) {}

  private final Hardware chip;
  private final Applet applet;

  /** In the order of installation, in which SELECT searches them. */
  private final List<Instance> instances = new ArrayList<>();

  private Class<? extends Applet> installing = Applet.class;
  private @Nullable Applet selected;
  private @Nullable Applet beingSelected;
  private @Nullable Throwable fault;

  /** Installs a package's empty applet, if it has one, and then the named one. */
  CardRuntime(Hardware chip, AppletLoader loader, String appletClass) throws IOException {
    this.chip = chip;
    activateSimulatorRuntimeInstance();
    Optional<Class<? extends Applet>> empty = loader.emptyApplet();
    if (empty.isPresent()) {
      install(empty.get(), EMPTY_APPLET_AID);
    }
    applet =
        install(
            loader.applet(appletClass),
            appletClass.equals(CALIBRATION_APPLET)
                ? HexFormat.of().parseHex(CalibrationApplication.AID)
                : AID_BYTES);
    if (!chip.spec.has(Quirk.LENIENT)) {
      PublishedLimits.checkInstall(
          chip.heap, empty.isPresent() ? List.of() : loader.closureOf(appletClass));
    }
  }

  static AID aid() {
    return new AID(AID_BYTES, (short) 0, (byte) AID_BYTES.length);
  }

  static byte[] selectCommand() {
    return HexFormat.of().parseHex("00A404000A" + HexFormat.of().formatHex(AID_BYTES) + "00");
  }

  static byte[] claimCommand() {
    return HexFormat.of().parseHex("80020000010000");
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
    return beingSelected != null;
  }

  @Override
  public void reset() {
    chip.reset();
    selected = null;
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
    beingSelected = selects ? namedApplet(command, lengths) : null;
    Applet target = beingSelected == null ? selected : beingSelected;
    if (target == null) {
      return status(selects ? ISO7816.SW_FILE_NOT_FOUND : ISO7816.SW_COMMAND_NOT_ALLOWED);
    }
    chip.heap.collectIfRequested(instances.stream().map(Instance::applet).toList());
    chip.heap.allowAllocation(Arrays.equals(command, 0, CLAIM.length, CLAIM, 0, CLAIM.length));
    chip.apdu.begin(command, lengths);
    try {
      return chip.apdu.end(run(target));
    } catch (InvocationTargetException e) {
      fault = e.getCause();
    } catch (ReflectiveOperationException | RuntimeException | BrokenRule | Power.Loss e) {
      fault = e;
    } finally {
      chip.flash.rollBack();
    }
    return status(ISO7816.SW_UNKNOWN);
  }

  /** Installs an applet, with the parameters that a card manager would pass. */
  private Applet install(Class<? extends Applet> type, byte[] identifier) throws IOException {
    AID aid = new AID(identifier, (short) 0, (byte) identifier.length);
    byte[] parameters =
        chip.heap.place(parameters(identifier), JCSystem.CLEAR_ON_RESET, "parameters");
    installing = type;
    loadApplet(aid, Installer.class);
    try {
      installApplet(aid, parameters, (short) 0, (byte) parameters.length);
    } catch (SystemException unregistered) {
      fault = fault == null ? unregistered : fault;
    }
    if (fault != null) {
      throw new IOException("The applet cannot be installed: " + explain(fault), fault);
    }
    instances.add(new Instance(aid, getApplet(aid)));
    return getApplet(aid);
  }

  private short run(Applet target) throws ReflectiveOperationException {
    if (beingSelected != null && !select(target)) {
      return ISO7816.SW_APPLET_SELECT_FAILED;
    }
    try {
      target.getClass().getMethod("process", Apdu.class).invoke(target, chip.apdu);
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

  private boolean select(Applet target) {
    Applet previous = selected;
    selected = null;
    if (previous != null) {
      previous.deselect();
      chip.heap.clear(JCSystem.CLEAR_ON_DESELECT);
    }
    selected = target.select() ? target : null;
    return selected != null;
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

  /** The first applet whose identifier starts with the command's data. */
  private @Nullable Applet namedApplet(byte[] command, CommandApdu lengths) {
    int length = lengths.nc();
    if (length < LEAST_AID_BYTES || length > AID_BYTES.length) {
      return null;
    }
    return instances.stream()
        .filter(
            each -> each.aid.partialEquals(command, (short) lengths.dataOffset(), (byte) length))
        .map(Instance::applet)
        .findFirst()
        .orElse(null);
  }

  /** lv(identifier) ‖ lv(privileges) ‖ lv(the pool's pages, or nothing). */
  private byte[] parameters(byte[] identifier) {
    int pages = chip.spec.poolPages();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(identifier.length);
    out.writeBytes(identifier);
    out.writeBytes(new byte[] {1, 0});
    out.writeBytes(pages == 0 ? new byte[1] : new byte[] {2, (byte) (pages >> 8), (byte) pages});
    return out.toByteArray();
  }

  private static String explain(Throwable failure) {
    if (failure instanceof ISOException refusal) {
      return "it refused its parameters (%04X). Check the pool's size."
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
