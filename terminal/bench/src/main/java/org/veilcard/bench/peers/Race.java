package org.veilcard.bench.peers;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import org.veilcard.bench.compare.HostTables;
import org.veilcard.bench.compare.WarmUp;
import org.veilcard.bench.render.Grid;

/**
 * The milliseconds for one operation on each of two sides.
 *
 * @param target the least that the other's time divided by ours should be, if anything
 */
record Race(String work, double ourMs, String other, double otherMs, OptionalDouble target) {
  private static final int ROUNDS = 5;

  /** A process's CPU time ticks in steps of 10 ms, which this makes an error of one per cent. */
  private static final double ROUND_MS = 1000;

  private static final double MOST_WARM_UP_MS = 3000;

  /** The two take turns, so that a change in the machine's load falls on both. */
  static Race run(String work, Contender ours, Contender other, OptionalDouble target) {
    int ourCount = warmUp(ours);
    int otherCount = warmUp(other);
    double[] ourMs = new double[ROUNDS];
    double[] otherMs = new double[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
      ourMs[round] = ours.time(ourCount) / ourCount;
      otherMs[round] = other.time(otherCount) / otherCount;
    }
    return new Race(work, median(ourMs), other.name(), median(otherMs), target);
  }

  static Grid table(List<Race> races) {
    Grid grid = Grid.of(2, "Work", "Against", "Ours, ms", "Other, ms", "Times as fast", "Target");
    for (Race race : races) {
      double ratio = race.otherMs / race.ourMs;
      grid.add(
          race.work,
          race.other,
          HostTables.ms(race.ourMs),
          HostTables.ms(race.otherMs),
          twoPlaces(ratio),
          race.target.stream()
              .mapToObj(least -> twoPlaces(least) + (ratio >= least ? ", met" : ", missed"))
              .findAny());
    }
    return grid;
  }

  static void require(boolean verified) {
    if (!verified) {
      throw new IllegalStateException("A result that is to be timed does not verify");
    }
  }

  /** Returns how many operations fill a round. */
  private static int warmUp(Contender side) {
    if (side.process().equals(ProcessHandle.current())) {
      WarmUp.run(() -> side.batch().apply(1).run(), MOST_WARM_UP_MS);
    }
    int count = 1;
    double ms = side.time(count);
    while (ms < ROUND_MS / 3) {
      count *= 2;
      ms = side.time(count);
    }
    return (int) Math.ceil(count * ROUND_MS / ms);
  }

  private static double median(double[] times) {
    Arrays.sort(times);
    return times[ROUNDS / 2];
  }

  private static String twoPlaces(double value) {
    return String.format(Locale.ROOT, "%.2f", value);
  }
}
