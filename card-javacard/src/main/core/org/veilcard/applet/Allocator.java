package org.veilcard.applet;

import javacard.framework.Util;

/**
 * Finds free pages: those that no root reaches.
 *
 * <p>There is no free list to keep right. A record is written into free pages and comes to exist
 * when a root is pointed at it, and it is gone when the root moves on. So a power cut needs no
 * recovery and loses no page. The marks, a bit a page, take the start of the message buffer.
 */
final class Allocator extends RamClient {
  static final short MOST_PAGES = 1024;

  // Whether marking stops at the end of a chain, or stays on the page that stands for none.
  private static final short CHAIN = 0;
  private static final short IDLE = 1;

  private final Persistent persistent;
  private final Credential credential;

  Allocator(Ram ram, Persistent persistent, Credential credential) {
    super(ram);
    this.persistent = persistent;
    this.credential = credential;
  }

  short totalPages() {
    return (short) (persistent.links.length - 1);
  }

  /** Marks the pages in use, and counts the others. */
  short freePages() {
    Util.arrayFillNonAtomic(message, (short) 0, (short) (MOST_PAGES / 8 + 1), (byte) 0);
    short left = totalPages();
    short[] roots = persistent.roots;
    for (short slot = 0; slot < Wallet.SLOTS; slot++) {
      short base = Wallet.base(slot);
      for (short root = 0; root < Wallet.CHAINS; root++) {
        left -= mark(roots[(short) (base + root)], MOST_PAGES, CHAIN);
      }
    }
    // A credential that is being issued has no root yet.
    left -= mark(credential.key(), MOST_PAGES, CHAIN);
    left -= mark(credential.record(), MOST_PAGES, CHAIN);
    // A spent showing still links to the shelf that it came from, so only its own pages count.
    byte[] entry = persistent.entry;
    if (entry[Entry.STATE] == Entry.UNACKNOWLEDGED) {
      left -= mark(Util.getShort(entry, Entry.RECORD), entry[Entry.RECORD_PAGES], CHAIN);
    }
    // A gate can make the card allocate, so a free page must take as long as one in use.
    mark(Pool.NONE, left, IDLE);
    return left;
  }

  /** Chains free pages into a record that goes on to {@code next}, or refuses for lack of room. */
  short allocate(short pageCount, short next) {
    Status.require(freePages() >= pageCount, Status.NO_ROOM);
    byte[] marks = message;
    for (short page = totalPages(); page > Pool.NONE; page--) {
      short satisfied = (short) ((short) (pageCount - 1) >> 15);
      if ((((marks[(short) (page >> 3)] >> (page & 7)) | satisfied) & 1) == 0) {
        persistent.links[page] = next;
        next = page;
        pageCount--;
      }
    }
    return next;
  }

  /** Marks up to {@code limit} pages of a chain, and returns how many were not marked before. */
  private short mark(short page, short limit, short mode) {
    byte[] marks = message;
    short[] links = persistent.links;
    short marked = 0;
    for (; limit > 0 && (short) (page | mode) != Pool.NONE; limit--) {
      short index = (short) (page >> 3);
      short bit = (short) (page & 7);
      byte before = marks[index];
      marks[index] = (byte) (before | (short) (1 << bit));
      marked += (short) (~(before >> bit) & 1);
      page = links[page];
    }
    return marked;
  }
}
