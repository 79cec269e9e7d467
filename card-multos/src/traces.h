/*
 * What the card remembers for its holder's audit. Nobody can lower or erase any of it, not even
 * with the holder's own secrets, as the operator may know those.
 */
#ifndef TRACES_H
#define TRACES_H

#include "memory.h"

enum { TRACE_GUESSES, TRACE_DESK_VISITS, TRACE_HOLDER_VISITS, TRACE_KEYS, TRACE_COUNTERS };

/* Raises a counter in one write, unless it is full. */
void traces_count(BYTE counter);

/*
 * Comes before a guess at a secret of this card is compared. Unless the last guess was right, it
 * then works for two seconds. Leaves the command as it is.
 */
void traces_guess(void);

/* The guess was right: counts the visit, and makes the next guess free. */
void traces_visit(BYTE counter);

/* Lists the fingerprint of a key, before the master secret is used under it. */
void traces_add_key(const BYTE *fingerprint);

/* The reply to STATUS 3. */
Status traces_report(void);

#endif
