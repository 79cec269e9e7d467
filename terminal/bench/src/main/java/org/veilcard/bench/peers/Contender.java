package org.veilcard.bench.peers;

import java.time.Duration;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * One side of a race.
 *
 * @param process the one that does the work
 * @param batch prepares so many operations, which is not timed, and returns the work that is
 */
record Contender(String name, ProcessHandle process, IntFunction<Runnable> batch) {
  /** An operation of ours that needs no preparation. */
  static Contender ours(String name, Runnable operation) {
    return new Contender(
        name,
        ProcessHandle.current(),
        count -> () -> IntStream.range(0, count).forEach(unused -> operation.run()));
  }

  /** Returns the CPU time of a batch in ms: that of the whole process, with its collector. */
  double time(int count) {
    Runnable work = batch.apply(count);
    Duration before = process.info().totalCpuDuration().orElseThrow();
    work.run();
    return process.info().totalCpuDuration().orElseThrow().minus(before).toNanos() / 1e6;
  }
}
