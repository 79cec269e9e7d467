/* The last passage through a gate, which resists passback and torn taps. */
#ifndef ENTRY_H
#define ENTRY_H

#include "pool.h"

#if WITH_GATES

/* The prepared showing that an unacknowledged entry holds on to, or NO_PAGE. */
BYTE entry_showing(void);

/* Acknowledges the entry if it shows this slot. One write at most, for the caller's transaction. */
void entry_release(const Slot *slot);

Status command_enter(void);
Status command_acknowledge(void);

#else

#define entry_showing() NO_PAGE
#define entry_release(slot) ((void)0)

#endif

#endif
