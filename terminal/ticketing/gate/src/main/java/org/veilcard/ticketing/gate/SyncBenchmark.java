package org.veilcard.ticketing.gate;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.sync.Outcome;

/**
 * Times a gate that comes back online with a long journal, over HTTP, into the office's database.
 */
public final class SyncBenchmark {
  private static final int CHECKPOINTS = 8;
  private static final int TAPS_A_MINUTE = 20;

  /**
   * Totals since the sync began, for gate and office together; the heap is what survives a
   * collection.
   */
  public record Checkpoint(long records, double seconds, double cpuSeconds, double heapMegabytes) {}

  private SyncBenchmark() {}

  /** Fills the journal with made-up taps, half of them rides, and syncs it. */
  public static List<Checkpoint> run(FareGate gate, int records) throws IOException {
    Journal journal = gate.journal();
    Instant start = Instant.now().minusSeconds(60L * records / TAPS_A_MINUTE);
    journal.inOneStep(
        () -> {
          for (int i = 0; i < records; i++) {
            boolean ride = i % 2 == 0;
            Instant time = start.plusSeconds(60L * i / TAPS_A_MINUTE);
            journal.append(
                time, ride ? Outcome.RIDE : Outcome.PASS, false, ride ? Secrets.random(16) : "");
          }
        });
    OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    List<Checkpoint> checkpoints = new ArrayList<>();
    long nanos = 0;
    long cpuNanos = 0;
    for (int part = 1; journal.backlog() > 0; part++) {
      nanos -= System.nanoTime();
      cpuNanos -= system.getProcessCpuTime();
      do {
        gate.sendPart();
      } while (journal.backlog() > 0
          && records - journal.backlog() < (long) records * part / CHECKPOINTS);
      nanos += System.nanoTime();
      cpuNanos += system.getProcessCpuTime();
      checkpoints.add(
          new Checkpoint(
              records - journal.backlog(), nanos / 1e9, cpuNanos / 1e9, liveHeap() / 1e6));
    }
    return checkpoints;
  }

  private static long liveHeap() {
    ManagementFactory.getMemoryMXBean().gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
