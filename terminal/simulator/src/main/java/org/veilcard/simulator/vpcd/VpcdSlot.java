package org.veilcard.simulator.vpcd;

import java.io.Closeable;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import jdk.net.ExtendedSocketOptions;
import org.veilcard.card.wire.SimulatorAtr;

/**
 * The card's side of a slot of vpcd, the virtual PC/SC reader, on this computer. Connecting inserts
 * the card, and closing removes it.
 */
public final class VpcdSlot implements Closeable {
  /** The port of the reader "Virtual PCD 00 00". The second slot has the next. */
  public static final int FIRST_PORT = 35963;

  /** Messages of one byte are controls: this one, or a change of power. */
  private static final int GET_ATR = 4;

  /** What stands in the slot. */
  public interface Occupant {
    /** Answers a command APDU. */
    byte[] process(byte[] command) throws IOException;

    /** Loses its session, as when the reader cuts the power or resets the card. */
    void reset() throws IOException;
  }

  private final Socket socket;
  private final DataInputStream in;
  private final byte[] atr;

  /**
   * Inserts a card that offers T=0 or else T=1.
   *
   * @throws java.net.ConnectException if vpcd does not listen on that port
   */
  public VpcdSlot(int port, boolean t0) throws IOException {
    atr = t0 ? SimulatorAtr.t0() : SimulatorAtr.t1();
    socket = new Socket(InetAddress.getLoopbackAddress(), port);
    socket.setTcpNoDelay(true);
    in = new DataInputStream(socket.getInputStream());
  }

  /** Answers the reader until it hangs up. */
  public void serve(Occupant card) throws IOException {
    for (byte[] message = receive(); message.length > 0; message = receive()) {
      if (message.length > 1) {
        send(card.process(message));
      } else if (message[0] == GET_ATR) {
        send(atr);
      } else {
        card.reset();
      }
    }
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }

  /** The next message, or none at the end. */
  private byte[] receive() throws IOException {
    // vpcd writes length and body apart, so a delayed acknowledgement would add 40 ms to each APDU.
    if (socket.supportedOptions().contains(ExtendedSocketOptions.TCP_QUICKACK)) {
      socket.setOption(ExtendedSocketOptions.TCP_QUICKACK, true);
    }
    try {
      byte[] message = new byte[in.readUnsignedShort()];
      in.readFully(message);
      return message;
    } catch (EOFException hungUp) {
      return new byte[0];
    }
  }

  private void send(byte[] message) throws IOException {
    ByteBuffer frame = ByteBuffer.allocate(Short.BYTES + message.length);
    socket.getOutputStream().write(frame.putShort((short) message.length).put(message).array());
  }
}
