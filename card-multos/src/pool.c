#include "pool.h"

#pragma melstatic

Pool pool;
BYTE pool_links[1 + POOL_PAGES];

BYTE *pool_address(const Place *place) {
  return pool_place(*place);
}

BYTE pool_skip(BYTE page, BYTE count) {
  if (count != 0) {
    do {
      page = pool_links[page];
    } while (--count != 0);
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

BYTE pool_read(BYTE *to, BYTE page, WORD length) {
  for (; length > PAGE_BYTES; length -= PAGE_BYTES) {
    copy(to, pool_pages[page], PAGE_BYTES);
    to += PAGE_BYTES;
    page = pool_links[page];
  }
  copy(to, pool_pages[page], length);
  return pool_links[page];
}

BYTE pool_write(BYTE page, const BYTE *from, WORD length) {
  for (; length > PAGE_BYTES; length -= PAGE_BYTES) {
    store_draft(pool_pages[page], from, PAGE_BYTES);
    from += PAGE_BYTES;
    page = pool_links[page];
  }
  store_draft(pool_pages[page], from, length);
  return pool_links[page];
}
