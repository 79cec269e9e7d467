/* The commands of an issuance, and their order. They fill a draft; see draft.h. */
#ifndef ISSUANCE_H
#define ISSUANCE_H

#include "memory.h"

Status command_issue_begin(void);
Status command_issue_key(void);
Status command_issue_values(void);
Status command_issue_step(void);

#endif
