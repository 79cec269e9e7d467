package org.veilcard.applet;

import javacard.framework.Util;

/**
 * Records as chains of pages. A record is named by its first page, and a stack of records is one
 * chain. What an access costs depends on its offset and length, never on which pages it touches.
 */
final class Pool {
  static final short PAGE = 256;
  static final short NONE = 0;

  static final short SPARE_PAGES = 2;

  /** A record beyond the pages that can be allocated, for the showing that a gate prepares. */
  final short spare;

  private final Object[] pages;
  private final short[] links;

  Pool(Persistent persistent) {
    pages = persistent.pages;
    links = persistent.links;
    spare = (short) (links.length - SPARE_PAGES);
  }

  static short pagesFor(short length) {
    return (short) ((short) (length + PAGE - 1) >> 8);
  }

  /** The bytes of a record's page, counted from 0. */
  byte[] page(short record, short index) {
    return (byte[]) pages[skip(record, index)];
  }

  /** The page that many links down the chain. */
  short skip(short page, short count) {
    short[] links = this.links;
    for (; count > 0; count--) {
      page = links[page];
    }
    return page;
  }

  short chainLength(short page) {
    short length = 0;
    for (; page != NONE; page = links[page]) {
      length++;
    }
    return length;
  }

  void read(short page, short offset, byte[] target, short targetOffset, short length) {
    short[] links = this.links;
    for (; offset >= PAGE; offset -= PAGE) {
      page = links[page];
    }
    short inPage = (short) (PAGE - offset);
    while (length > inPage) {
      targetOffset =
          Util.arrayCopyNonAtomic((byte[]) pages[page], offset, target, targetOffset, inPage);
      length -= inPage;
      page = links[page];
      offset = 0;
      inPage = PAGE;
    }
    Util.arrayCopyNonAtomic((byte[]) pages[page], offset, target, targetOffset, length);
  }

  /** Fills a record that is not yet published; a power cut may leave any part of it written. */
  void write(short page, short offset, byte[] source, short sourceOffset, short length) {
    page = skip(page, (short) (offset >> 8));
    offset &= PAGE - 1;
    while (length > 0) {
      short inPage = Bytes.min(length, (short) (PAGE - offset));
      Util.arrayCopyNonAtomic(source, sourceOffset, (byte[]) pages[page], offset, inPage);
      sourceOffset += inPage;
      length -= inPage;
      page = links[page];
      offset = 0;
    }
  }
}
