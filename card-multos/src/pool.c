#include "pool.h"

#pragma melstatic

BYTE pool_pages[1 + POOL_PAGES][PAGE_BYTES];
BYTE pool_links[1 + POOL_PAGES];

BYTE pool_skip(BYTE page, BYTE count) {
  while (count-- != 0) {
    page = pool_links[page];
  }
  return page;
}

BYTE pool_length(BYTE page) {
  BYTE length = 0;

  for (; page != NO_PAGE; page = pool_links[page]) {
    length++;
  }
  return length;
}

void pool_read(Cursor *cursor, BYTE *to, WORD length) {
  const BYTE *from = pool_pages[cursor->page] + cursor->offset;
  WORD room = PAGE_BYTES - cursor->offset;

  cursor->offset = (BYTE)(cursor->offset + length);
  while (length >= room) {
    copy(to, from, room);
    to += room;
    length -= room;
    cursor->page = pool_links[cursor->page];
    from = pool_pages[cursor->page];
    room = PAGE_BYTES;
  }
  if (length != 0) {
    copy(to, from, length);
  }
}

void pool_write(Cursor *cursor, const BYTE *from, WORD length) {
  do {
    WORD part = PAGE_BYTES - cursor->offset;

    if (part > length) {
      part = length;
    }
    store_draft(pool_pages[cursor->page] + cursor->offset, from, part);
    from += part;
    length -= part;
    cursor->offset = (BYTE)(cursor->offset + part);
    if (cursor->offset == 0) {
      cursor->page = pool_links[cursor->page];
    }
  } while (length != 0);
}
