package org.veilcard.bench.flows;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;

/**
 * The CPU time of each thread at one moment. Wallet and server share this process, and are told
 * apart by their threads. The collector and the compiler are not among those.
 */
record CpuTimes(Map<Thread, Long> nanos) {
  /** How the names of a client's threads start. The JDK's HTTP client names its own so. */
  static final String CLIENT = "HttpClient-";

  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  static CpuTimes now() {
    Map<Thread, Long> nanos = new HashMap<>();
    Thread.getAllStackTraces()
        .keySet()
        .forEach(thread -> nanos.put(thread, THREADS.getThreadCpuTime(thread.getId())));
    return new CpuTimes(nanos);
  }

  static double ofThisThreadMs() {
    return THREADS.getCurrentThreadCpuTime() / 1e6;
  }

  /** What the threads of the JDK's HTTP client have used since then. */
  double httpClientMsSince(CpuTimes earlier) {
    return msSince(earlier, CpuTimes::isHttpClient);
  }

  /** What all threads but those and the caller's have used since then, which is the server's. */
  double serverMsSince(CpuTimes earlier) {
    return msSince(
        earlier, thread -> !isHttpClient(thread) && !thread.equals(Thread.currentThread()));
  }

  private double msSince(CpuTimes earlier, Predicate<Thread> chosen) {
    return nanos.entrySet().stream()
            .filter(each -> chosen.test(each.getKey()))
            .mapToLong(
                each ->
                    Math.max(0, each.getValue() - earlier.nanos.getOrDefault(each.getKey(), 0L)))
            .sum()
        / 1e6;
  }

  private static boolean isHttpClient(Thread thread) {
    return thread.getName().startsWith(CLIENT);
  }
}
