/* Showing a credential, and preparing to. */
#ifndef SHOWING_H
#define SHOWING_H

#include "scheme.h"

/* Makes the credential of this type current, unless it is absent or hidden from this reader. */
BOOL showing_open(const BYTE *type_id);

/* Whether this reader may ask the current credential for these attributes. */
Status showing_check_mask(WORD mask);

/* Each starts the reply to the challenge that the scheme has taken. */
#define showing_answer_prepared(pages, mask)                                                       \
  (session.showing.disclosed = (mask), SCHEME_DO(show_prepared(pages, mask)))
#define showing_answer_afresh(token, mask)                                                         \
  (session.showing.disclosed = (mask), SCHEME_DO(show_afresh(token, mask)))

Status command_show(void);
Status command_prepare(void);

#endif
