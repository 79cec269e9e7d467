package org.veilcard.simulator.internal.javacard;

import java.util.LinkedHashMap;
import java.util.Map;
import org.veilcard.simulator.meter.WorkCounter;

/** What one command has done so far, by the applet's method that did it. */
final class CommandWork {
  /** Some hours of a real card's time: only a loop without end gets there. */
  private static final long MAX_BLOCKS = 200_000_000;

  private static final class Work {
    long accesses;
    long calls;
    long others;
    long removed;
    final Map<String, Long> terms = new LinkedHashMap<>();
  }

  private final Map<String, Work> byMethod = new LinkedHashMap<>();
  private String method = "";
  private Work work = new Work();
  private long blocks;

  /** Counts a run of bytecodes, and attributes what follows to its method. */
  @SuppressWarnings("ReferenceEquality") // Names are constants of the class files, so interned.
  void block(String name, int accesses, int calls, int others, int removed) {
    if (name != method) {
      method = name;
      work = byMethod.computeIfAbsent(name, unused -> new Work());
    }
    work.accesses += accesses;
    work.calls += calls;
    work.others += others;
    work.removed += removed;
    if (++blocks == MAX_BLOCKS) {
      throw new BrokenRule("The command does not end.");
    }
  }

  void add(String term, long count) {
    work.terms.merge(term, count, Long::sum);
  }

  /** Hands over the counts that are not zero, and starts again. */
  void drain(WorkCounter counter) {
    byMethod.forEach(
        (name, done) -> {
          done.terms.put("bytecode_access", done.accesses);
          done.terms.put("bytecode_call", done.calls);
          done.terms.put("bytecode_other", done.others);
          done.terms.put("bytecode_removed", done.removed);
          done.terms.values().removeIf(count -> count == 0);
          done.terms.forEach((term, count) -> counter.add(name, term, count));
        });
    byMethod.clear();
    method = "";
    work = new Work();
    blocks = 0;
  }
}
