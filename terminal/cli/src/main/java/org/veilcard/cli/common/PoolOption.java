package org.veilcard.cli.common;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The size of a card's storage, which is fixed at install. */
public final class PoolOption {
  private static final int PAGES_PER_KB = 4;
  private static final int MAX_KB = 256;

  @Option(
      names = "--pool",
      paramLabel = "KB",
      description = "Storage for credentials and showings, 1 to " + MAX_KB + ".")
  private @Nullable Integer kilobytes;

  /** In pages of 256 bytes, or 0 for the card's own default. */
  public int pages() {
    if (kilobytes == null) {
      return 0;
    }
    if (kilobytes < 1 || kilobytes > MAX_KB) {
      throw Failure.usage(
          "A pool cannot have " + kilobytes + " KB. Give --pool 1 to " + MAX_KB + ".");
    }
    return kilobytes * PAGES_PER_KB;
  }
}
