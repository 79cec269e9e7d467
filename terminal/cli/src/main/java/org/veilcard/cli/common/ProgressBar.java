package org.veilcard.cli.common;

import java.io.PrintWriter;

/**
 * A line on standard error that is redrawn in place or, in a log, written once for each quarter.
 */
public final class ProgressBar implements AutoCloseable {
  private static final int WIDTH = 20;
  private static final int LOGGED_STEPS = 4;

  private final PrintWriter err;
  private final String label;
  private final boolean inPlace;
  private int drawn;
  private int loggedStep = -1;

  ProgressBar(PrintWriter err, String label, boolean inPlace) {
    this.err = err;
    this.label = label;
    this.inPlace = inPlace;
  }

  /** Shows a fraction from 0 to 1, and a few words. */
  public void update(double fraction, String detail) {
    int filled = (int) (Math.max(0, Math.min(1, fraction)) * WIDTH);
    String line =
        "%s [%s%s] %s".formatted(label, "#".repeat(filled), "-".repeat(WIDTH - filled), detail);
    int step = filled * LOGGED_STEPS / WIDTH;
    if (inPlace) {
      err.print("\r" + line + " ".repeat(Math.max(0, drawn - line.length())));
      drawn = line.length();
    } else if (step > loggedStep) {
      err.println(line);
      loggedStep = step;
    }
    err.flush();
  }

  /** Wipes the bar. */
  @Override
  public void close() {
    if (drawn > 0) {
      err.print("\r" + " ".repeat(drawn) + "\r");
      err.flush();
    }
  }
}
