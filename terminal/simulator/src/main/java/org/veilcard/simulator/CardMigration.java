package org.veilcard.simulator;

import java.util.Map;

/**
 * Brings the sections of an older card file up to date, in memory. The file itself takes the new
 * format with the card's next write.
 *
 * <p>A section that is new needs no step here, since it keeps the value of a blank card. One that
 * has changed its name, size or layout does.
 */
final class CardMigration {
  private CardMigration() {}

  /** Format 1 had no profiles: every card was what is now {@link Profile#FULL}. */
  static void fromFormatOne(Platform platform, Map<String, byte[]> sections) {}
}
