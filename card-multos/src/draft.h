/*
 * Lays a new credential out in free pages, as credential.h describes. The draft is the current
 * credential but in no slot, so to abandon it is just to forget it.
 */
#ifndef DRAFT_H
#define DRAFT_H

#include "credential.h"

/*
 * Starts a draft for a slot, or gives FALSE if there is no room. It takes pages for the longest
 * values, and for a key if that is NO_PAGE. The definition is given as lv(definition), and must be
 * the current type; pub.digest holds its type id.
 */
BOOL draft_start(Slot *slot, BYTE key, const BYTE *definition);

/* Adds the next attribute's lv(value) in `length` bytes, and its scalar from pub.digest. */
void draft_add_value(BYTE number, const BYTE *lv, BYTE length);

/* After the last value: writes the directory, and frees the pages that the values did not need. */
void draft_finish_values(void);

/*
 * A compound proof or a carry-over opens other credentials between these two. The draft is left
 * after its last value in any case.
 */
#if WITH_COMPOUND
void draft_leave(void);
void draft_resume(void);
#else
#define draft_leave() ((void)0)
#define draft_resume() ((void)0)
#endif

/* Puts the draft in its slot, in place of any older credential, and ends the issuance. */
void draft_store_credential(void);

/*
 * Adds session.issuance.token to the credential and counts it as delivered, in one write that also
 * puts the draft in its slot. The token's chain must go on at the slot's stack of tokens.
 */
void draft_store_token(void);

/* The tokens that the slot has from this issuance's batch. */
WORD draft_delivered(void);

#endif
