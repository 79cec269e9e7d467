package org.veilcard.simulator.internal.javacard;

/** Counts persistent writes, and fails at the chosen one. */
final class Power {
  /** Unwinds the applet at a cut. */
  static final class Loss extends Error {
    private static final long serialVersionUID = 1L;

    private Loss() {
      super("power cut", null, false, false);
    }
  }

  private long writes;
  private long cutAt;
  private boolean torn;
  private boolean lost;

  void cutAfter(long moreWrites, boolean tear) {
    cutAt = moreWrites == 0 ? 0 : writes + moreWrites;
    torn = tear;
  }

  long writes() {
    return writes;
  }

  boolean isLost() {
    return lost;
  }

  void restore() {
    lost = false;
  }

  /** Keeps a handler that runs while the applet unwinds from writing anything. */
  void beforeWrite() {
    if (lost) {
      throw new Loss();
    }
  }

  boolean tearsNextWrite() {
    return torn && writes + 1 == cutAt;
  }

  void afterWrite() {
    writes++;
    if (writes == cutAt) {
      lost = true;
      throw new Loss();
    }
  }
}
