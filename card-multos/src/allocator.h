/*
 * Finds free pages, by marking all that a root reaches. The roots are those of each slot, the
 * showing of an unacknowledged entry, and the key and credential of an issuance under way.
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
 * With `evenly` it takes the same steps however full the pool is, for a reader that must not learn
 * that.
 */
BYTE allocator_take(BYTE count, BYTE successor, BOOL evenly);

BYTE allocator_free_pages(void);

#endif
