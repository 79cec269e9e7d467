/*
 * Storage: a pool of pages, and a table that links them into chains.
 *
 * There is no list of free pages. A page is free when no root reaches it (see allocator.h). An
 * object is written into free pages and then published by one atomic write to a root, so a power
 * cut leaves the old state or the new, and needs no recovery.
 *
 * Page 0 ends a chain. It is never written, so it reads as zeros and links to itself.
 */
#ifndef POOL_H
#define POOL_H

#include "memory.h"

/* A group element that starts at a multiple of its width never straddles two pages. */
#define PAGE_BYTES 256
#define PAGES_FOR(bytes) ((BYTE)(((bytes) + PAGE_BYTES - 1) / PAGE_BYTES))
#define POOL_PAGES VEILCARD_POOL_PAGES
#define NO_PAGE 0

/* Page 0 and the bytes before it are the card's zeros: enough to wipe public memory in two copies.
 */
#define ZERO_BYTES ((sizeof(Public) + 1) / 2)

typedef struct {
  BYTE more_zeros[ZERO_BYTES - PAGE_BYTES];
  BYTE pages[1 + POOL_PAGES][PAGE_BYTES];
} Pool;

extern Pool pool;
#define pool_pages (pool.pages)
extern BYTE pool_links[1 + POOL_PAGES];

#define pool_place(place) (pool_pages[(place).page] + (place).offset)
/* The same as a call, which is smaller but slower. */
BYTE *pool_address(const Place *place);

/* The page that lies `count` links further on. */
BYTE pool_skip(BYTE page, BYTE count);

/* The number of pages from this one to the end of its chain. */
BYTE pool_length(BYTE page);

/* The address of a byte of a chain. Only the rest of its page follows it. */
#define pool_at(page, offset)                                                                      \
  (pool_pages[pool_skip(page, (BYTE)((offset) / PAGE_BYTES))] + (offset) % PAGE_BYTES)

/*
 * Both start at the top of a page, move at least one byte, and give the page after the last that
 * they touch. Only unpublished pages may be written.
 */
BYTE pool_read(BYTE *to, BYTE page, WORD length);
BYTE pool_write(BYTE page, const BYTE *from, WORD length);

#endif
