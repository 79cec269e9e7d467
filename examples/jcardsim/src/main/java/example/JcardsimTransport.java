package example;

import com.licel.jcardsim.base.Simulator;
import com.licel.jcardsim.base.SimulatorRuntime;
import java.io.IOException;
import java.util.HexFormat;
import javacard.framework.AID;
import javacard.framework.Applet;
import org.veilcard.card.Exchange;
import org.veilcard.card.Timing;
import org.veilcard.card.Transport;

/**
 * The applet on jCardSim as published, as a card for Veilcard's library. Copy this class to use the
 * applet in a jCardSim of your own. Veilcard's conformance suite runs on this very class.
 */
public final class JcardsimTransport implements Transport {
  private static final HexFormat HEX = HexFormat.of().withUpperCase();
  private static final String APPLET = "0A" + "F05645494C4341524401";
  private static final String SELECT = "00A40400" + APPLET;
  private static final String CLAIM = "80020000010000";
  private static final String OK = "9000";

  static {
    // By default jCardSim refuses a modulus with a small factor, such as the self-test's.
    System.setProperty("com.licel.jcardsim.bouncycastle.rsa.allow_unsafe_mod", "true");
    // By default every card would draw the same random numbers, and so the same secrets.
    System.setProperty("com.licel.jcardsim.randomdata.secure", "1");
  }

  /** With a runtime of its own, a card does not wipe those that were made before it. */
  private final Simulator simulator = new Simulator(new SimulatorRuntime());

  /** Makes a blank card with one profile's applet, such as {@code VeilcardApplet.class}. */
  public JcardsimTransport(Class<? extends Applet> applet) throws IOException {
    // As from a card manager: the AID, no control information, and no parameter for the applet.
    byte[] parameters = HEX.parseHex(APPLET + "00" + "00");
    AID aid = new AID(parameters, (short) 1, parameters[0]);
    simulator.installApplet(aid, applet, parameters, (short) 0, (byte) parameters.length);

    // The applet claims its memory in steps, and each reply counts the pages that are missing.
    String reply = send(SELECT);
    while (reply.endsWith(OK) && !reply.equals("0000" + OK)) {
      reply = send(CLAIM);
    }
    if (!reply.endsWith(OK)) {
      throw new IOException("The applet could not claim its memory: " + reply);
    }
  }

  @Override
  public Exchange transmit(byte[] command) {
    long start = System.nanoTime();
    byte[] response = simulator.transmitCommand(command);
    double ms = (System.nanoTime() - start) / 1e6;
    return new Exchange(command, response, new Timing(Timing.Basis.SIMULATOR, ms, 0));
  }

  @Override
  public boolean carriesExtendedLength() {
    return true;
  }

  @Override
  public void close() {}

  private String send(String command) {
    return HEX.formatHex(transmit(HEX.parseHex(command)).response());
  }
}
