/*
 * The steps of an issuance that all schemes share. They fill free pages with a draft, which is the
 * current credential but in no slot, so to abandon it is just to forget it.
 */
#ifndef ISSUANCE_H
#define ISSUANCE_H

#include "memory.h"

enum { STAGE_NONE, STAGE_KEY, STAGE_VALUES, STAGE_STEPS };

#define issuance_abandon() (session.issuance.stage = STAGE_NONE)

/* Puts the draft in its slot, in place of any older credential, and ends the issuance. */
void issuance_store_credential(void);

/*
 * Adds session.issuance.token to the credential and counts it as delivered, in one write that also
 * puts the draft in its slot. The token's chain must go on at the slot's stack of tokens.
 */
void issuance_store_token(void);

Status command_issue_begin(void);
Status command_issue_key(void);
Status command_issue_values(void);
Status command_issue_step(void);

#endif
