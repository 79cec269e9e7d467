package org.veilcard.mechanisms.spi;

import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** For the mechanisms that sign each claim at its own position, counted from 0. */
public final class ClaimPositions {
  private ClaimPositions() {}

  /** Puts disclosed messages at the positions that a presentation gives, if those can be true. */
  public static <T> SortedMap<Integer, T> place(List<Integer> positions, List<T> shown, int count) {
    Untrusted.require(
        positions.size() == shown.size(),
        "The proof must hide or disclose each claim exactly once");
    SortedMap<Integer, T> placed = new TreeMap<>();
    for (int i = 0; i < shown.size(); i++) {
      int position = positions.get(i);
      Untrusted.require(
          position >= 0 && position < count && placed.put(position, shown.get(i)) == null,
          "A claim's position is repeated, or outside the credential");
    }
    return placed;
  }

  /** Returns the positions that are not shown, in rising order. */
  public static List<Integer> hidden(Collection<Integer> shown, int count) {
    return IntStream.range(0, count).filter(i -> !shown.contains(i)).boxed().toList();
  }

  public static <T> List<T> pick(List<T> all, List<Integer> positions) {
    return positions.stream().map(all::get).toList();
  }
}
