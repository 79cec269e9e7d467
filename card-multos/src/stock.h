/*
 * What the current credential can show only once: tokens, and prepared showings.
 *
 * The tokens form one chain, and so does each shelf. A prepared U-Prove showing is its own pages
 * followed by its token. An item is spent by one write, which moves the root past it.
 *
 * A shelf's label is its mask with bit 0 set, so a new slot's labels match no mask. An emptied
 * shelf keeps its label until it is needed for another mask, and no two shelves have the same.
 */
#ifndef STOCK_H
#define STOCK_H

#include "credential.h"

#define NO_SHELF SHELVES
#define SHELF_MASK(slot, shelf) ((WORD)(GET_WORD((slot)->labels[shelf]) - 1))

typedef struct {
  BYTE *root; /* of the chain that it heads, or 0 if there is nothing to spend */
  BYTE first;
  BYTE last;
} Item;

/* The shelf with this mask's label, or else an empty one, or NO_SHELF. */
BYTE stock_shelf_for(WORD mask);

/* Whether there is a token, prepared or not. */
BOOL stock_has_token(void);

/* The top showing of the shelf for this mask. Gives FALSE if there is none. It takes the same
 * steps whichever shelf that is. */
#if WITH_PREPARED
BOOL stock_pick_showing(Item *item, WORD mask);
#else
#define stock_pick_showing(item, mask) FALSE
#endif

/*
 * What a fresh showing uses up: nothing, in a scheme without tokens; otherwise an unprepared token
 * or, failing that, one from a shelf. Gives FALSE if there is none.
 */
BOOL stock_pick_token(Item *item);

/* Takes the item off its chain, with one atomic write. Its pages last until the next allocation. */
#define STOCK_SPEND(item)                                                                          \
  do {                                                                                             \
    if ((item).root) {                                                                             \
      store((item).root, pool_links + (item).last, 1);                                             \
    }                                                                                              \
  } while (0)

/* Prepares a showing, from an unprepared token if it needs one. Gives FALSE if there is no room. */
BOOL stock_prepare(WORD mask);

#endif
