/*
 * Finds free pages, by marking all that a root reaches. The roots are those of each slot, and
 * the key and credential of an issuance under way.
 *
 * These use public memory behind the command.
 */
#ifndef ALLOCATOR_H
#define ALLOCATOR_H

#include "pool.h"

/*
 * Links `count` free pages, at least one, into a chain that goes on at `successor`. Gives its first
 * page, or NO_PAGE if there is no room. The pages stay free until a root reaches them.
 *
 * Its time tells how full the pool is, so it serves only readers that may list the card.
 */
BYTE allocator_take(BYTE count, BYTE successor);

BYTE allocator_free_pages(void);

#endif
