/*
 * Each statement and each response of a proof is computed once. Under one seed a repetition would
 * handle the same numbers again, and a reader could average its power traces.
 *
 * The marks take no RAM of their own. Those of conditions lie where c will, and those of responses
 * where the digest lay.
 */
#ifndef COMPOUND_ONCE_H
#define COMPOUND_ONCE_H

#include "statements.h"

#define ONCE_SECRET SLOTS /* in place of a slot: a pseudonym, or the response for s */
#define ONCE_ISSUANCE (SLOTS + 1)
#define CURRENT_SLOT_NUMBER ((BYTE)(CURRENT_SLOT - slots))

void once_start_statements(void);
void once_start_responses(void);

/* Each of these notes a command, and gives whether it is the first of its kind. */

/* The signature of the credential in a slot, or one of ONCE_. */
BOOL once_for(BYTE slot);

/* The response for an attribute of the current credential. */
BOOL once_for_attribute(BYTE attribute);

/* A condition on two attributes, as once_name gives them, or on one and 0. Up to 16 fit. */
BOOL once_for_condition(BYTE first, BYTE second);

/* An attribute of the current credential, in one byte that is not 0. */
#define once_name(attribute) ((BYTE)(CURRENT_SLOT_NUMBER << 4 | (attribute)))

#endif
