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

  // Whether a loop ends as soon as it can, or takes all the steps that it ever might.
  private static final short QUICKLY = 0;
  private static final short EVENLY = 1;

  private final Persistent persistent;
  private final Credential credential;

  Allocator(Ram ram, Persistent persistent, Credential credential) {
    super(ram);
    this.persistent = persistent;
    this.credential = credential;
  }

  short totalPages() {
    return (short) (persistent.links.length - 1 - Pool.SPARE_PAGES);
  }

  short freePages() {
    return survey(QUICKLY);
  }

  /**
   * Chains free pages into a record that goes on to {@code next}, or refuses for lack of room. Its
   * time tells how full the pool is, so it serves only readers that may list the card.
   */
  short allocate(short pageCount, short next) {
    return take(pageCount, next, QUICKLY);
  }

  /** The same for a verifier, to whom a free page must take as long as one in use. */
  short allocateEvenly(short pageCount) {
    return take(pageCount, Pool.NONE, EVENLY);
  }

  private short take(short pageCount, short next, short pace) {
    Status.require(survey(pace) >= pageCount, Status.NO_ROOM);
    byte[] marks = message;
    for (short page = totalPages(); page > Pool.NONE && (short) (pageCount | pace) != 0; page--) {
      short satisfied = (short) ((short) (pageCount - 1) >> 15);
      if ((((marks[(short) (page >> 3)] >> (page & 7)) | satisfied) & 1) == 0) {
        persistent.links[page] = next;
        next = page;
        pageCount--;
      }
    }
    return next;
  }

  /** Marks the pages in use, and counts the others. */
  private short survey(short pace) {
    Util.arrayFillNonAtomic(message, (short) 0, (short) (MOST_PAGES / 8 + 1), (byte) 0);
    short left = totalPages();
    short[] roots = persistent.roots;
    for (short slot = 0; slot < Wallet.SLOTS; slot++) {
      short root = Wallet.base(slot);
      if ((short) (roots[(short) (root + Wallet.RECORD)] | pace) != Pool.NONE) {
        for (short end = (short) (root + Wallet.CHAINS); root < end; root++) {
          left -= mark(roots[root], MOST_PAGES, QUICKLY);
        }
      }
    }
    // A credential that is being issued has no root yet.
    left -= mark(credential.key(), MOST_PAGES, QUICKLY);
    left -= mark(credential.record(), MOST_PAGES, QUICKLY);
    // Evenly, this marks the page that stands for none, once for each free page.
    mark(Pool.NONE, left, pace);
    return left;
  }

  /** Marks up to {@code limit} pages of a chain, and returns how many were not marked before. */
  private short mark(short page, short limit, short pace) {
    byte[] marks = message;
    short[] links = persistent.links;
    short marked = 0;
    for (; limit > 0 && (short) (page | pace) != Pool.NONE; limit--) {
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
