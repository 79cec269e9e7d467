package org.veilcard.credentials.internal.uprove;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.math.BigInteger;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.internal.SafeFiles;

/**
 * Lets one offer at a time be open under a key. A prover who sees many offers before choosing its
 * challenges can make one token more than it was issued (the ROS attack).
 *
 * <p>Threads queue on a lock for the key, however often it was loaded. Processes queue on a file in
 * the issuer's folder, which the system unlocks if its holder dies.
 */
final class Turnstile {
  private static final String LOCK_FILE = "issuance.lock";
  private static final ConcurrentMap<BigInteger, ReentrantLock> LOCKS = new ConcurrentHashMap<>();

  private final ReentrantLock threads;
  private final @Nullable Path file;

  @FunctionalInterface
  interface Turn<T, E extends Exception> {
    T take() throws IOException, E;
  }

  /** Guards the key g_0, which has no folder if it lives only in this process. */
  Turnstile(Element g0, @Nullable Path folder) {
    threads = LOCKS.computeIfAbsent(new BigInteger(g0.octets()), key -> new ReentrantLock(true));
    file = folder == null ? null : folder.toAbsolutePath().resolve(LOCK_FILE);
  }

  @SuppressWarnings("try") // The channel is there only to be closed, which unlocks the file.
  <T, E extends Exception> T alone(Turn<T, E> turn) throws IOException, E {
    if (threads.isHeldByCurrentThread()) {
      throw new IllegalStateException("An issuance was started inside another");
    }
    try {
      threads.lockInterruptibly();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while waiting for another issuance to end");
    }
    try (FileChannel processes = file == null ? null : lock(file)) {
      return turn.take();
    } finally {
      threads.unlock();
    }
  }

  private static FileChannel lock(Path file) throws IOException {
    FileChannel channel;
    try {
      channel = FileChannel.open(file, CREATE, WRITE);
    } catch (IOException e) {
      throw new BadInputException(
          "Cannot write "
              + file
              + ", on which U-Prove issuances take turns: "
              + SafeFiles.reason(e),
          e);
    }
    try {
      channel.lock();
      return channel;
    } catch (IOException | RuntimeException e) {
      channel.close();
      throw e;
    }
  }
}
