package org.veilcard.credentials.uprove;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.math.BigInteger;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.Semaphore;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.SafeFiles;
import org.veilcard.credentials.spi.Turns;

/**
 * Lets one offer at a time be open under a key. A prover who sees many offers before choosing its
 * challenges can make one token more than it was issued (the ROS attack).
 *
 * <p>Threads queue on a semaphore for the key, however often it was loaded. The one that gets it
 * then queues with other processes.
 */
final class Turnstile implements Turns {
  private static final String LOCK_FILE = "issuance.lock";
  private static final ConcurrentMap<BigInteger, Semaphore> KEYS = new ConcurrentHashMap<>();

  private final Semaphore threads;
  private final Turns processes;

  /** Guards the key g_0. */
  Turnstile(Element g0, Turns processes) {
    threads = KEYS.computeIfAbsent(new BigInteger(g0.octets()), key -> new Semaphore(1, true));
    this.processes = processes;
  }

  /** Turns on a file in the issuer's folder, which the system unlocks if its holder dies. */
  static Turns throughFileIn(Path folder) {
    Path file = folder.toAbsolutePath().resolve(LOCK_FILE);
    return () -> lock(file);
  }

  @Override
  public Closeable take() throws IOException {
    try {
      threads.acquire();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while waiting for another issuance to end");
    }
    try {
      Closeable turn = processes.take();
      return () -> {
        try {
          turn.close();
        } finally {
          threads.release();
        }
      };
    } catch (IOException | RuntimeException e) {
      threads.release();
      throw e;
    }
  }

  @Override
  public Duration limit() {
    return processes.limit();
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
