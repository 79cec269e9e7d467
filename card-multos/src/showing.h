/* Showing a credential, and preparing to. */
#ifndef SHOWING_H
#define SHOWING_H

#include "scheme.h"

/* Makes the credential of this type current, unless it is absent or hidden from this reader. */
BOOL showing_open(const BYTE *type_id);

/* Whether this reader may ask the current credential for these attributes. */
Status showing_check_mask(WORD mask);

/* Starts the reply to the challenge that the scheme has taken. See prefix_show in scheme.h. */
#define showing_answer(pages, mask) (session.showing.disclosed = (mask), SCHEME(show(pages, mask)))

Status command_show(void);
Status command_prepare(void);

#endif
