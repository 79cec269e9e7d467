package org.veilcard.simulator.meter;

import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Counts of a card's work, by the function that did it and by term. */
public final class WorkTally implements WorkCounter {
  /** One-element arrays are the cells: a card adds to them for every basic block. */
  private final Map<String, Map<String, long[]>> functions = new HashMap<>();

  @Override
  public void add(String function, String term, long count) {
    if (count < 0) {
      throw new IllegalArgumentException(function + " counted " + count + " of " + term);
    }
    if (count > 0) {
      Map<String, long[]> terms = functions.computeIfAbsent(function, f -> new HashMap<>());
      terms.computeIfAbsent(term, t -> new long[1])[0] += count;
    }
  }

  /** Each term's count over all functions. */
  public SortedMap<String, Long> counts() {
    SortedMap<String, Long> counts = new TreeMap<>();
    addTo((function, term, count) -> counts.merge(term, count, Long::sum));
    return counts;
  }

  /** Passes every count on to another counter. */
  public void addTo(WorkCounter counter) {
    functions.forEach(
        (function, terms) -> terms.forEach((term, cell) -> counter.add(function, term, cell[0])));
  }

  /** Forgets all counts. */
  public void clear() {
    functions.clear();
  }
}
