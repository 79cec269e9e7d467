package org.veilcard.card;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import javax.smartcardio.CardException;
import javax.smartcardio.CardTerminal;

/**
 * A card that this program holds in one PC/SC transaction, so that no other can send it a command
 * in between, which would end the session or inherit its PIN.
 *
 * <p>The JDK ties a transaction to the thread that began it. So each card gets a thread of its own,
 * and the caller may pass the card from one thread to the next.
 */
final class HeldCard {
  private static final int MAX_RESPONSE = 65536 + 2;
  private static final long RETRY_MS = 20;

  /** Windows resets a card whose transaction is idle for 5 s, as while somebody types a PIN. */
  private static final long KEEP_ALIVE_SECONDS = 2;

  /** Windows' control code that asks the reader for its features. It does not reach the card. */
  private static final int GET_FEATURE_REQUEST = 0x313520;

  private final ScheduledExecutorService thread;
  private final javax.smartcardio.Card card;
  private final ByteBuffer received = ByteBuffer.allocate(MAX_RESPONSE);

  private HeldCard(ScheduledExecutorService thread, javax.smartcardio.Card card) {
    this.thread = thread;
    this.card = card;
    if (System.getProperty("os.name").startsWith("Windows")) {
      var unused =
          thread.scheduleWithFixedDelay(
              this::keepAlive, KEEP_ALIVE_SECONDS, KEEP_ALIVE_SECONDS, TimeUnit.SECONDS);
    }
  }

  /** Takes the card in a reader, and waits up to {@code patience} for other programs to let go. */
  static HeldCard take(CardTerminal terminal, Duration patience) throws ReaderException {
    ScheduledExecutorService thread =
        Executors.newSingleThreadScheduledExecutor(
            work -> {
              Thread daemon = new Thread(work, "card in " + terminal.getName());
              daemon.setDaemon(true);
              return daemon;
            });
    CompletableFuture<HeldCard> taken = new CompletableFuture<>();
    thread.execute(() -> acquire(terminal, thread, taken));
    try {
      // PC/SC waits without a limit for another program's transaction, and cannot be interrupted.
      return taken.orTimeout(patience.toMillis(), TimeUnit.MILLISECONDS).join();
    } catch (CompletionException e) {
      thread.shutdown();
      throw e.getCause() instanceof ReaderException refusal ? refusal : PcscErrors.inUse(e);
    }
  }

  String protocol() {
    return card.getProtocol();
  }

  byte[] atr() {
    return card.getATR().getBytes();
  }

  /** Sends one APDU. The whole of the time is given as computation. */
  Exchange transmit(byte[] command, Timing.Basis basis) throws ReaderException {
    try {
      return CompletableFuture.supplyAsync(() -> exchange(command, basis), thread).join();
    } catch (CompletionException e) {
      throw PcscErrors.explainLoss(e.getCause() instanceof Exception cause ? cause : e);
    } catch (RejectedExecutionException released) {
      throw PcscErrors.removed(released);
    }
  }

  /** Resets the card and lets it go. */
  void release() {
    if (!thread.isShutdown()) {
      CompletableFuture<Void> released = CompletableFuture.runAsync(() -> disconnect(card), thread);
      thread.shutdown();
      released.join();
    }
  }

  private static void acquire(
      CardTerminal terminal, ScheduledExecutorService thread, CompletableFuture<HeldCard> taken) {
    while (!taken.isDone()) {
      try {
        javax.smartcardio.Card card = begin(terminal);
        boolean wanted = false;
        try {
          wanted = taken.complete(new HeldCard(thread, card));
        } finally {
          if (!wanted) {
            disconnect(card);
          }
        }
      } catch (CardException | RuntimeException e) {
        if (!PcscErrors.isContention(e)) {
          taken.completeExceptionally(PcscErrors.explain(e));
        }
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(RETRY_MS));
      }
    }
  }

  private static javax.smartcardio.Card begin(CardTerminal terminal) throws CardException {
    javax.smartcardio.Card card = terminal.connect("*");
    try {
      card.beginExclusive();
      return card;
    } catch (CardException e) {
      // The JDK hands out one object for each card. If another of our threads holds it, the JDK
      // refuses this too, and that thread goes on undisturbed.
      card.disconnect(false);
      throw e;
    }
  }

  private Exchange exchange(byte[] command, Timing.Basis basis) {
    try {
      long start = System.nanoTime();
      int length = card.getBasicChannel().transmit(ByteBuffer.wrap(command), received.clear());
      double ms = (System.nanoTime() - start) / 1e6;
      if (length < 2) {
        throw new CardException(PcscErrors.NO_STATUS);
      }
      return new Exchange(
          command, Arrays.copyOf(received.array(), length), new Timing(basis, ms, 0));
    } catch (CardException e) {
      throw new CompletionException(e);
    }
  }

  private void keepAlive() {
    try {
      card.transmitControlCommand(GET_FEATURE_REQUEST, new byte[0]);
    } catch (CardException | IllegalStateException unanswered) {
      // Asking is what counts, and the next command reports a card that is gone.
    }
  }

  /** The reset comes before the transaction ends, so no other program inherits a verified PIN. */
  private static void disconnect(javax.smartcardio.Card card) {
    try {
      card.disconnect(true);
    } catch (CardException | IllegalStateException alreadyGone) {
      // A card that has left the reader has lost its session with its power.
    }
  }
}
