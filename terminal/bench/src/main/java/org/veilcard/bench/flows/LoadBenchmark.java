package org.veilcard.bench.flows;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.lang.management.ManagementFactory;
import java.net.http.HttpClient;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.veilcard.credentials.Scheme;

/** Sends a server fresh presentations of 4 of 5 attributes, as fast as it verifies them. */
public final class LoadBenchmark implements Closeable {
  private static final int ATTRIBUTES = 5;
  private static final int CHECKPOINTS = 5;
  private static final int SOAK_CLIENTS = 50;
  private static final int SOAK_BATCH = 500;
  private static final double MEGABYTE = 1 << 20;

  /**
   * How fast the server went.
   *
   * @param perSecond by the clock, with the clients on the same cores
   * @param serverCpuMs for each presentation
   */
  public record Rate(
      Scheme scheme, int clients, int presentations, double perSecond, double serverCpuMs) {}

  /** The heap after a collection, with the client's and the simulated card's share in it. */
  public record Memory(Scheme scheme, int presentations, double heapMb, double databaseMb) {}

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Venue venue;
  private final Answers answers;

  /** Starts a server for one scheme, until {@link #close}. */
  public LoadBenchmark(Scheme scheme) throws IOException {
    venue = new Venue(scheme, ATTRIBUTES);
    answers = new Answers(venue, http);
  }

  /** One run for each number of clients, after one to warm up. */
  public List<Rate> rates(List<Integer> clients, int presentations) throws IOException {
    run(Collections.max(clients), presentations);
    List<Rate> rates = new ArrayList<>();
    for (int count : clients) {
      rates.add(run(count, presentations));
    }
    return rates;
  }

  /** Verifies that many presentations, and notes the memory in use after each fifth of them. */
  public List<Memory> soak(int presentations) throws IOException {
    List<Memory> checkpoints = new ArrayList<>();
    int done = 0;
    for (int checkpoint = 1; checkpoint <= CHECKPOINTS; checkpoint++) {
      int goal = (int) ((long) presentations * checkpoint / CHECKPOINTS);
      while (done < goal) {
        done += run(SOAK_CLIENTS, Math.min(SOAK_BATCH, goal - done)).presentations();
      }
      ManagementFactory.getMemoryMXBean().gc();
      long heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
      checkpoints.add(
          new Memory(venue.scheme(), done, heap / MEGABYTE, venue.databaseBytes() / MEGABYTE));
    }
    return checkpoints;
  }

  @Override
  public void close() throws IOException {
    try (venue) {
      answers.close();
    }
  }

  private Rate run(int clients, int presentations) throws IOException {
    List<Answers.Answer> made = answers.make(presentations);
    List<Callable<String>> posts =
        made.stream()
            .<Callable<String>>map(answer -> () -> Answers.send(http, answer.post()))
            .toList();
    ExecutorService pool =
        Executors.newFixedThreadPool(clients, work -> new Thread(work, CpuTimes.CLIENT + "bench"));
    try {
      CpuTimes before = CpuTimes.now();
      long start = System.nanoTime();
      for (Future<String> reply : pool.invokeAll(posts)) {
        reply.get();
      }
      double seconds = (System.nanoTime() - start) / 1e9;
      double cpuMs = CpuTimes.now().serverMsSince(before);
      for (Answers.Answer answer : made) {
        venue.requireVerified(answer.request());
      }
      return new Rate(
          venue.scheme(), clients, presentations, presentations / seconds, cpuMs / presentations);
    } catch (ExecutionException e) {
      throw new IOException(Objects.requireNonNullElse(e.getCause(), e).getMessage(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("The benchmark was interrupted.");
    } finally {
      pool.shutdownNow();
    }
  }
}
