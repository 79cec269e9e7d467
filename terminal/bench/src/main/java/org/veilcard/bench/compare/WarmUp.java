package org.veilcard.bench.compare;

import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;

/** Runs work until the JVM has compiled it. A fixed time would be too short on a busy machine. */
public final class WarmUp {
  private static final double ROUND_MS = 200;

  /** A round in which the compiler worked for less than this counts as settled. */
  private static final long QUIET_MS = 20;

  private WarmUp() {}

  /** Stops after two settled rounds in a row, or after about {@code mostMs} of CPU time. */
  public static void run(Runnable work, double mostMs) {
    CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    long start = threads.getCurrentThreadCpuTime();
    int settled = 0;
    double spent = 0;
    // A JVM that only interprets has no compiler, and nothing to wait for.
    while (compiler != null && settled < 2 && spent < mostMs) {
      long compiled = compiler.getTotalCompilationTime();
      double end = spent + ROUND_MS;
      while (spent < end) {
        work.run();
        spent = (threads.getCurrentThreadCpuTime() - start) / 1e6;
      }
      settled = compiler.getTotalCompilationTime() - compiled < QUIET_MS ? settled + 1 : 0;
    }
  }
}
