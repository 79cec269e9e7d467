package org.veilcard.bench.compare;

import java.lang.management.ManagementFactory;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** Adds up CPU time, which other programs on the machine disturb far less than the wall clock. */
final class CpuStopwatch {
  private final LongSupplier clock;
  private long nanos;

  private CpuStopwatch(LongSupplier clock) {
    this.clock = clock;
  }

  /** Counts the calling thread, native code included and the garbage collector not. */
  static CpuStopwatch ofThread() {
    return new CpuStopwatch(ManagementFactory.getThreadMXBean()::getCurrentThreadCpuTime);
  }

  /** For long work in several threads. It ticks in hundredths of a second. */
  static CpuStopwatch ofProcess() {
    return new CpuStopwatch(
        () -> ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos());
  }

  <T> T time(Supplier<T> work) {
    long start = clock.getAsLong();
    T result = work.get();
    nanos += clock.getAsLong() - start;
    return result;
  }

  /** Returns the milliseconds since the last lap. */
  double lap() {
    double ms = nanos / 1e6;
    nanos = 0;
    return ms;
  }
}
