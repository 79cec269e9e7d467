/*
 * Passing a gate. The card remembers its last entry, and answers a few yes-or-no questions about
 * it: for passback, a torn tap, a transfer and an inspector. It never sends a byte of that entry.
 */
#ifndef ENTRY_H
#define ENTRY_H

#include "memory.h"

#if WITH_GATES

Status command_enter(void);
Status command_ask(void);
Status command_acknowledge(void);

/* The reply to STATUS 4: what gates have done with this card, for its holder's audit. */
Status entry_report(void);

/* Comes before a gate's SHOW, with which it could otherwise drain or count a shelf unseen. */
void entry_note_show(void);

#else

#define entry_note_show() ((void)0)

#endif

#endif
