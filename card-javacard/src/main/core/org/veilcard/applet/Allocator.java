package org.veilcard.applet;

import javacard.framework.Util;

/**
 * Finds free pages: those that no root reaches.
 *
 * <p>There is no free list to keep right. A record is written into free pages and comes to exist
 * when a root is pointed at it, and it is gone when the root moves on. So a power cut needs no
 * recovery and loses no page. The marks, a bit a page, take the start of the message buffer.
 */
final class Allocator {
  static final short MOST_PAGES = 1024;

  private final Ram ram;
  private final Persistent persistent;
  private final Credential credential;

  Allocator(Ram ram, Persistent persistent, Credential credential) {
    this.ram = ram;
    this.persistent = persistent;
    this.credential = credential;
  }

  short totalPages() {
    return (short) (persistent.links.length - 1);
  }

  /** Marks the pages in use, and counts the others. */
  short freePages() {
    Util.arrayFillNonAtomic(ram.message, (short) 0, (short) (MOST_PAGES / 8 + 1), (byte) 0);
    short used = 0;
    short[] roots = persistent.roots;
    for (short slot = 0; slot < Wallet.SLOTS; slot++) {
      short base = Wallet.base(slot);
      for (short root = 0; root < Wallet.CHAINS; root++) {
        used += mark(roots[(short) (base + root)], MOST_PAGES);
      }
    }
    // A credential that is being issued has no root yet.
    used += mark(credential.key(), MOST_PAGES);
    used += mark(credential.record(), MOST_PAGES);
    // A spent showing still links to the shelf that it came from, so only its own pages count.
    byte[] entry = persistent.entry;
    if (entry[Entry.STATE] == Entry.UNACKNOWLEDGED) {
      used += mark(Util.getShort(entry, Entry.RECORD), entry[Entry.RECORD_PAGES]);
    }
    return (short) (totalPages() - used);
  }

  /** Chains free pages into a record that goes on to {@code next}, or refuses for lack of room. */
  short allocate(short pageCount, short next) {
    Status.require(freePages() >= pageCount, Status.NO_ROOM);
    byte[] marks = ram.message;
    for (short page = 1; pageCount > 0; page++) {
      if ((marks[(short) (page >> 3)] & bit(page)) == 0) {
        persistent.links[page] = next;
        next = page;
        pageCount--;
      }
    }
    return next;
  }

  /** Marks up to {@code limit} pages of a chain, and returns how many were not marked before. */
  private short mark(short page, short limit) {
    byte[] marks = ram.message;
    short[] links = persistent.links;
    short marked = 0;
    for (; page != Pool.NONE && marked < limit; page = links[page]) {
      short index = (short) (page >> 3);
      byte before = marks[index];
      byte after = (byte) (before | (short) (1 << (page & 7)));
      if (after == before) {
        break;
      }
      marks[index] = after;
      marked++;
    }
    return marked;
  }

  private static byte bit(short page) {
    return (byte) (1 << (page & 7));
  }
}
