/* The commands of an issuance, and their order. They fill a draft; see draft.h. */
#ifndef ISSUANCE_H
#define ISSUANCE_H

#include "memory.h"

enum { STAGE_NONE, STAGE_KEY, STAGE_VALUES, STAGE_STEPS };

#define issuance_abandon() (session.issuance.stage = STAGE_NONE)
#define issuance_abandon_unless(condition) (session.issuance.stage *= (condition))

Status command_issue_begin(void);
Status command_issue_key(void);
Status command_issue_values(void);
Status command_issue_step(void);

#endif
