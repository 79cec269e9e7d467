package org.veilcard.card;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.smartcardio.ATR;
import javax.smartcardio.CardChannel;
import javax.smartcardio.CardException;
import javax.smartcardio.CardTerminal;
import javax.smartcardio.CommandAPDU;
import javax.smartcardio.ResponseAPDU;

/** A reader with one card, which keeps the JDK's rules on transactions and threads. */
final class StandInReader extends CardTerminal {
  /** What lies beyond the reader. */
  interface Link {
    String answer(String command) throws CardException;
  }

  /** Each command's first four bytes, and each {@code begin} and {@code reset}. */
  final List<String> events = new CopyOnWriteArrayList<>();

  private final Link link;
  private final Handle handle = new Handle();
  private volatile Thread holder;

  StandInReader(Link link) {
    this.link = link;
  }

  static CardException error(String code) {
    return new CardException("failed", new Exception(code));
  }

  @Override
  public String getName() {
    return "stand-in";
  }

  @Override
  public javax.smartcardio.Card connect(String protocol) {
    return handle;
  }

  @Override
  public boolean isCardPresent() {
    return true;
  }

  @Override
  public boolean waitForCardPresent(long timeout) {
    return true;
  }

  @Override
  public boolean waitForCardAbsent(long timeout) {
    return false;
  }

  private void requireHolder() throws CardException {
    if (holder != null && !holder.equals(Thread.currentThread())) {
      throw new CardException("Exclusive access established by another Thread");
    }
  }

  private final class Handle extends javax.smartcardio.Card {
    @Override
    public ATR getATR() {
      return new ATR(HexFormat.of().parseHex("3B80800101"));
    }

    @Override
    public String getProtocol() {
      return "T=1";
    }

    @Override
    public CardChannel getBasicChannel() {
      return new BasicChannel();
    }

    @Override
    public CardChannel openLogicalChannel() {
      throw new UnsupportedOperationException();
    }

    @Override
    public void beginExclusive() throws CardException {
      requireHolder();
      holder = Thread.currentThread();
      events.add("begin");
    }

    @Override
    public void endExclusive() {
      throw new UnsupportedOperationException();
    }

    @Override
    public byte[] transmitControlCommand(int code, byte[] command) {
      return new byte[0];
    }

    @Override
    public void disconnect(boolean reset) throws CardException {
      requireHolder();
      events.add(reset ? "reset" : "leave");
      holder = null;
    }
  }

  private final class BasicChannel extends CardChannel {
    @Override
    public int transmit(ByteBuffer command, ByteBuffer response) throws CardException {
      requireHolder();
      byte[] apdu = new byte[command.remaining()];
      command.get(apdu);
      String hex = HexFormat.of().withUpperCase().formatHex(apdu);
      events.add(hex.substring(0, 8));
      return response.put(HexFormat.of().parseHex(link.answer(hex))).position();
    }

    @Override
    public ResponseAPDU transmit(CommandAPDU command) {
      throw new UnsupportedOperationException();
    }

    @Override
    public javax.smartcardio.Card getCard() {
      return handle;
    }

    @Override
    public int getChannelNumber() {
      return 0;
    }

    @Override
    public void close() {}
  }
}
