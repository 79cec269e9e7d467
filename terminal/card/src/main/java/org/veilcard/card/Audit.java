package org.veilcard.card;

import java.util.List;

/** How a card compares with what its operator and issuers have published. */
public record Audit(List<Finding> findings) {
  /** How much a finding matters. */
  public enum Level {
    /** The card agrees with what is published. */
    OK,
    /** Something that only the holder can judge, such as the values that gates may read. */
    NOTE,
    /** Something by which the card could be told from others. */
    WARNING
  }

  /** One result, in words for the holder. */
  public record Finding(Level level, String text) {}

  /** Whether there is no warning. */
  public boolean passed() {
    return findings.stream().noneMatch(finding -> finding.level() == Level.WARNING);
  }
}
