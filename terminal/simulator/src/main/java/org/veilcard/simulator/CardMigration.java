package org.veilcard.simulator;

import java.nio.ByteBuffer;
import java.nio.ShortBuffer;
import java.util.List;
import java.util.Map;

/**
 * Brings the sections of an older card file up to date, in memory. The file itself takes the new
 * format with the card's next write.
 *
 * <p>A section that is new needs no step here, since it keeps the value of a blank card. One that
 * has changed its name, size or layout does.
 */
final class CardMigration {
  // The Java Card's layout, as it was in format 1.
  private static final int PIN_BYTES = 8;
  private static final int FIRST_RECORD_ROOT = 1;
  private static final int ROOTS_OF_A_SLOT = 11;
  private static final int LAST_IDEMIX_SCHEME = 2;
  private static final int SECRET_OFFSET = 168;

  // In the section "status": the schemes that passed the self-test, and the routes that it chose.
  private static final int STATUS_BYTES = 4;
  private static final int SCHEMES = 1;
  private static final int HAS_P256 = 0x04;
  private static final int HAS_BBS = 0x10;
  private static final int ROUTES = 2;
  private static final int PUBLIC_POWERS = 0x02;
  private static final int CUBED_PRODUCTS = 0x08;
  private static final byte BBS_PRIVATE_CUBES = 0x08;
  private static final byte BBS_PUBLIC_INVERSE = 0x10;

  private CardMigration() {}

  /** Format 1 had no profiles: every card was what is now {@link Profile#FULL}. */
  static void fromFormatOne(Platform platform, Map<String, byte[]> sections) {
    // The last entry held a reply to repeat, which no card does any more. A showing that it kept
    // back was spent already, so its pages are simply free.
    sections.keySet().removeAll(List.of("entry", "entry_state", "last_entry"));
    if (platform == Platform.JAVA_CARD) {
      sections.computeIfPresent("links", (name, links) -> withSparePages(links));
      copyPins(sections);
      giveIdemixRecordsTheMasterSecret(sections);
      offerBbs(sections);
    }
  }

  /**
   * Only a blank card takes up a scheme, and the stored self-test is older than BBS. But on the
   * chips of format 1 it shows what that of BBS would find, so the card need not be made anew.
   */
  private static void offerBbs(Map<String, byte[]> sections) {
    byte[] status = sections.get("status");
    if (status == null || status.length != STATUS_BYTES || (status[SCHEMES] & HAS_P256) == 0) {
      return;
    }
    boolean refusesPrivateKeys = (status[ROUTES] & PUBLIC_POWERS) != 0;
    boolean refusesSpecialModuli = (status[ROUTES] & CUBED_PRODUCTS) == 0;
    if (!refusesPrivateKeys || !refusesSpecialModuli) {
      byte routes = refusesPrivateKeys ? BBS_PUBLIC_INVERSE : 0;
      status[SCHEMES] |= HAS_BBS;
      sections.put("bbsRoutes", new byte[] {refusesSpecialModuli ? BBS_PRIVATE_CUBES : routes});
    }
  }

  /** A PIN's section is its tries, its length and its digits. */
  private static void copyPins(Map<String, byte[]> sections) {
    byte[] copies = new byte[2 * PIN_BYTES];
    int offset = 0;
    for (String name : List.of("userPin", "adminPin")) {
      byte[] pin = sections.get(name);
      if (pin != null && pin.length == 2 + PIN_BYTES) {
        System.arraycopy(pin, 2, copies, offset, PIN_BYTES);
      }
      offset += PIN_BYTES;
    }
    sections.put("pinCopies", copies);
  }

  /** Every credential had that secret, and now each names its own in its first page. */
  private static void giveIdemixRecordsTheMasterSecret(Map<String, byte[]> sections) {
    byte[] secret = sections.getOrDefault("masterSecret", new byte[0]);
    ShortBuffer roots =
        ByteBuffer.wrap(sections.getOrDefault("roots", new byte[0])).asShortBuffer();
    for (int record = FIRST_RECORD_ROOT; record < roots.limit(); record += ROOTS_OF_A_SLOT) {
      byte[] page = sections.get("pages[" + roots.get(record) + "]");
      if (page != null
          && page.length >= SECRET_OFFSET + secret.length
          && page[0] <= LAST_IDEMIX_SCHEME) {
        System.arraycopy(secret, 0, page, SECRET_OFFSET, secret.length);
      }
    }
  }

  /** Two pages for a gate's showing now follow the pool. The first links to the second. */
  private static byte[] withSparePages(byte[] links) {
    short secondSpare = (short) (links.length / Short.BYTES + 1);
    return ByteBuffer.allocate(links.length + 2 * Short.BYTES)
        .put(links)
        .putShort(secondSpare)
        .array();
  }
}
