/*
 * What the current credential can show only once: tokens, and prepared showings.
 *
 * The tokens form one chain, and so does each shelf. A prepared U-Prove showing is its own pages
 * followed by its token. An item is spent by one write, which moves the root past it.
 */
#ifndef STOCK_H
#define STOCK_H

#include "credential.h"

#define NO_SHELF SHELVES

typedef struct {
  BYTE *root; /* of the chain that it heads, or 0 if there is nothing to spend */
  BYTE first;
  BYTE last;
} Item;

/* The shelf that has a showing for this mask, or NO_SHELF, in the same steps whichever it is. */
BYTE stock_find_shelf(WORD mask);

/* Whether there is a token, prepared or not. */
BOOL stock_has_token(void);

/* The top showing of a shelf that is not empty. */
void stock_pick_showing(Item *item, BYTE shelf);

/*
 * What a fresh showing uses up: nothing, in a scheme without tokens; otherwise an unprepared token
 * or, failing that, one from a shelf. Gives FALSE if there is none.
 */
BOOL stock_pick_token(Item *item);

/* Takes the item off its chain, with one atomic write. Its pages last until the next allocation. */
void stock_spend(const Item *item);

/* Takes it off its chain and links it to another. These two writes need a transaction. */
void stock_move(const Item *item, BYTE successor);

#endif
