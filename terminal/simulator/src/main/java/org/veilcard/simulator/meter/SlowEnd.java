package org.veilcard.simulator.meter;

import java.util.HashMap;
import java.util.Map;

/**
 * The slow end of a J3R180's range: its list, raised to the slowest whole round trips that others
 * timed on that chip. None of those is an isolated price, so the list itself stays.
 *
 * <p>The timings are from {@code docs/CASHU-CARD-HARDWARE.md} of cashucard/cashucard (11649f0) and
 * {@code docs/TIMING_REPORT_2026-10-08.md} of lnflash/cashu-javacard (cf4fff4).
 */
final class SlowEnd {
  /** One signature took 814 ms on an ACR122U and 740 by contacts. */
  private static final double CONTACTLESS_FACTOR = 814.0 / 740;

  /** SELECT took up to 53 ms on a Pixel 8 Pro, where the list gives 8. Every APDU pays the gap. */
  private static final double EXTRA_APDU_MS = 53 - 8;

  // Each ratio is a timed command, less 15 ms of link, over the list's price with a key change.
  private static final double MULTIPLY_RATIO = (83 - 15) / 37.0;
  private static final double PACE_RATIO = (100 - 15) / 37.0;
  private static final double PRIVATE_RSA_RATIO = (80 - 15) / 32.0;

  private SlowEnd() {}

  static Map<String, TermPrice> of(Map<String, TermPrice> list) {
    Map<String, TermPrice> slow = new HashMap<>(list);
    slow.replaceAll(
        (term, price) -> {
          double ms = raised(term, price.ms());
          return ms > price.ms() ? new TermPrice(ms, true) : price;
        });
    return slow;
  }

  private static double raised(String term, double ms) {
    if (term.equals(Chip.FACTOR)) {
      return CONTACTLESS_FACTOR;
    }
    if (term.equals("apdu")) {
      return ms + EXTRA_APDU_MS / CONTACTLESS_FACTOR;
    }
    if (term.startsWith("ec_") || term.startsWith("ecdsa_")) {
      return ms * (term.startsWith("ec_pace_gm_") ? PACE_RATIO : MULTIPLY_RATIO);
    }
    boolean privateRsa = term.startsWith("rsa_private_") || term.startsWith("rsa_set_");
    return privateRsa ? ms * PRIVATE_RSA_RATIO : ms;
  }
}
