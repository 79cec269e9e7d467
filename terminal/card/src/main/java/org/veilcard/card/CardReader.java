package org.veilcard.card;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import javax.smartcardio.CardException;
import javax.smartcardio.CardTerminal;
import org.veilcard.card.ReaderException.Reason;

/**
 * A PC/SC reader, known by its name, for one thread at a time.
 *
 * <p>It outlives its cards and being unplugged. It also outlives a restart of the PC/SC service if
 * the JVM runs with {@code --add-opens java.smartcardio/sun.security.smartcardio=ALL-UNNAMED}.
 */
public final class CardReader {
  /** The longest single wait, and so the delay in noticing an interrupt or a returning reader. */
  private static final long POLL_MS = 200;

  private static final int CALIBRATION_ROUNDS = 3;

  private static final Duration PATIENCE = Duration.ofSeconds(10);
  private static final Duration TIME_TO_RETURN = Duration.ofSeconds(2);

  /** Some cards have a serial number in their answer to reset, and a gate meets no end of them. */
  private static final int MOST_KINDS_OF_CARD = 64;

  /** Where readers come from. */
  interface Service {
    List<CardTerminal> terminals() throws ReaderException;
  }

  private final Service service;
  private final String name;
  private final Map<String, LinkMemory> memoryByAtr = new HashMap<>();
  private Duration patience = PATIENCE;

  private CardReader(Service service, String name) {
    this.service = service;
    this.name = name;
  }

  /** The readers that are connected, which may be none. */
  public static List<CardReader> list() throws ReaderException {
    return list(PcscService::terminals);
  }

  static List<CardReader> list(Service service) throws ReaderException {
    return service.terminals().stream().map(t -> new CardReader(service, t.getName())).toList();
  }

  /** The reader with this name, or the only one whose name contains it in any letter case. */
  public static CardReader named(String name) throws ReaderException {
    return named(PcscService::terminals, name);
  }

  static CardReader named(Service service, String name) throws ReaderException {
    List<CardReader> all = list(service);
    if (all.isEmpty()) {
      throw PcscErrors.noReader();
    }
    String wanted = name.strip().toLowerCase(Locale.ROOT);
    List<CardReader> exact = all.stream().filter(r -> r.name.equals(name)).toList();
    List<CardReader> matches =
        exact.isEmpty()
            ? all.stream().filter(r -> r.name.toLowerCase(Locale.ROOT).contains(wanted)).toList()
            : exact;
    if (matches.size() == 1) {
      return matches.get(0);
    }
    String problem = matches.isEmpty() ? "No reader is called" : "Several readers match";
    String choices =
        (matches.isEmpty() ? all : matches)
            .stream().map(r -> "'" + r.name + "'").collect(Collectors.joining(", "));
    throw new ReaderException(
        Reason.NO_READER, problem + " '" + name + "'. Choose from " + choices + ".", null);
  }

  /** The full name that PC/SC gives this reader. */
  public String name() {
    return name;
  }

  /** Whether a card is in the reader or its field. */
  public boolean hasCard() throws ReaderException {
    try {
      return terminal().isCardPresent();
    } catch (CardException e) {
      throw PcscErrors.explain(e);
    }
  }

  /**
   * Waits for a card, also while the reader or the service is away.
   *
   * @return false if the time ran out on an empty reader
   * @throws ReaderException if the time ran out with the reader or the service still away
   */
  public boolean awaitCard(Duration limit) throws IOException {
    return await(true, limit);
  }

  /** Waits for the card to leave, in the manner of {@link #awaitCard}. */
  public boolean awaitRemoval(Duration limit) throws IOException {
    return await(false, limit);
  }

  /**
   * Connects to the card, and keeps other programs from it until the transport is closed.
   * Calibrates the link the first time that a card of its kind comes.
   *
   * @throws ReaderException also if another program does not let the card go within 10 s
   */
  public ReaderTransport connect() throws IOException {
    ReaderTransport transport = connect(LinkCalibration.NONE);
    try {
      LinkMemory memory = memoryOf(transport.atr());
      if (memory.calibration.equals(LinkCalibration.NONE)) {
        memory.calibration = LinkCalibration.measure(transport, CALIBRATION_ROUNDS);
      }
      transport.setCalibration(memory.calibration);
      return transport;
    } catch (IOException e) {
      transport.close();
      throw e;
    }
  }

  /** As {@link #connect()}, but without sending the card anything, as a gate in a hurry would. */
  public ReaderTransport connect(LinkCalibration calibration) throws ReaderException {
    HeldCard card = HeldCard.take(terminal(), patience);
    return new ReaderTransport(card, this::takeAgain, memoryOf(card.atr()), calibration);
  }

  /** Sets how long connecting waits for another program to let the card go. */
  void setPatience(Duration patience) {
    this.patience = patience;
  }

  @Override
  public String toString() {
    return name;
  }

  /** A reader that has dropped a card needs a moment to notice that, and to find it again. */
  private HeldCard takeAgain() throws ReaderException {
    long start = System.nanoTime();
    while (true) {
      try {
        return HeldCard.take(terminal(), patience);
      } catch (ReaderException e) {
        if (hasPassed(TIME_TO_RETURN, start) || Thread.currentThread().isInterrupted()) {
          throw e;
        }
        pause();
      }
    }
  }

  private LinkMemory memoryOf(byte[] atr) {
    if (memoryByAtr.size() > MOST_KINDS_OF_CARD) {
      memoryByAtr.clear();
    }
    return memoryByAtr.computeIfAbsent(HexFormat.of().formatHex(atr), kind -> new LinkMemory());
  }

  private boolean await(boolean present, Duration limit) throws IOException {
    long start = System.nanoTime();
    while (!Thread.currentThread().isInterrupted()) {
      try {
        if (poll(present)) {
          return true;
        }
        if (hasPassed(limit, start)) {
          return false;
        }
      } catch (ReaderException e) {
        if (e.reason() == Reason.NO_PERMISSION || hasPassed(limit, start)) {
          throw e;
        }
        pause();
      }
    }
    throw new InterruptedIOException("Interrupted while waiting on " + name + ".");
  }

  private boolean poll(boolean present) throws ReaderException {
    CardTerminal terminal = terminal();
    try {
      return present ? terminal.waitForCardPresent(POLL_MS) : terminal.waitForCardAbsent(POLL_MS);
    } catch (CardException e) {
      throw PcscErrors.explain(e);
    }
  }

  private static boolean hasPassed(Duration limit, long start) {
    return Duration.ofNanos(System.nanoTime() - start).compareTo(limit) >= 0;
  }

  private static void pause() {
    try {
      Thread.sleep(POLL_MS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Looked up each time, as the JDK's object dies with the service. */
  private CardTerminal terminal() throws ReaderException {
    for (CardTerminal terminal : service.terminals()) {
      if (terminal.getName().equals(name)) {
        return terminal;
      }
    }
    throw new ReaderException(
        Reason.NO_READER, "The reader '" + name + "' was unplugged. Plug it in again.", null);
  }
}
