package org.veilcard.cli.flash;

import java.io.IOException;
import java.util.Locale;
import org.veilcard.cli.common.Failure;
import org.veilcard.simulator.Profile;
import org.veilcard.simulator.footprint.AppletFit;

/** Chooses the pool for a card's free storage. */
final class PoolFit {
  private static final int PAGES_PER_KB = 4;

  /** The applet's default. Looking for free pages takes longer in a larger pool. */
  private static final int USUAL_KB = 63;

  /** Holds a 2048-bit credential, its issuer's key and a prepared showing. */
  private static final int SMALLEST_KB = 8;

  private final AppletFit applet;
  private final int wantedPages;

  /** For a pool of that many pages, or with 0 for the usual one if it fits and else the largest. */
  PoolFit(Profile profile, int wantedPages) throws IOException {
    applet = new AppletFit(profile);
    this.wantedPages = wantedPages;
  }

  /**
   * The pool's pages, or a refusal that gives the figures.
   *
   * @param codeBytes what is still to be loaded into the free storage
   */
  int pages(long freeBytes, int codeBytes) {
    int fittingKb = applet.largestPoolKb(freeBytes - codeBytes);
    int neededKb = wantedPages == 0 ? SMALLEST_KB : wantedPages / PAGES_PER_KB;
    if (fittingKb < neededKb) {
      throw Failure.refused(
          String.format(
              Locale.ROOT,
              "The profile does not fit: the card has %,d bytes free, and with a pool of %d KB it"
                  + " needs about %,d.\n%s",
              freeBytes,
              neededKb,
              codeBytes + applet.bytesWith(neededKb),
              fittingKb > 0
                  ? "Give --pool " + fittingKb + " or less, or choose a smaller profile."
                  : "Choose a smaller profile, or delete the card's other applets."));
    }
    return wantedPages == 0 ? Math.min(fittingKb, USUAL_KB) * PAGES_PER_KB : wantedPages;
  }

  static int kilobytes(int pages) {
    return pages / PAGES_PER_KB;
  }
}
