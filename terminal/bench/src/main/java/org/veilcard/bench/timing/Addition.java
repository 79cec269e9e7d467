package org.veilcard.bench.timing;

import java.util.Optional;

/**
 * What a feature adds to the plain operation.
 *
 * @param plainMs the plain operation's total
 */
public record Addition(double computationMs, double transferMs, int bytes, double plainMs) {
  /** Empty for a plain row, or without both times. A witness update is added as a whole. */
  public static Optional<Addition> of(Results results, TimedRow row) {
    TimedRow.Key key = row.key();
    if (key.feature().isEmpty() || !row.timed()) {
      return Optional.empty();
    }
    return results.rows().stream()
        .filter(each -> each.key().equals(key.plain()) && each.timed())
        .findFirst()
        .map(plain -> over(plain, row, key.step() == Step.UPDATE ? 0 : 1));
  }

  private static Addition over(TimedRow plain, TimedRow row, int plainRunsInRow) {
    return new Addition(
        row.computationMs() - plainRunsInRow * plain.computationMs(),
        row.transferMs() - plainRunsInRow * plain.transferMs(),
        row.typical().bytes() - plainRunsInRow * plain.typical().bytes(),
        plain.totalMs());
  }

  public double ms() {
    return computationMs + transferMs;
  }

  /** 0.5 for half as long again. */
  public double ratio() {
    return ms() / plainMs;
  }
}
