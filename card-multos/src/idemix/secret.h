/*
 * A credential's secret s. An issuance under a malformed key can reveal it, and a card cannot check
 * a key. So only the user PIN binds a credential to the card's master secret, and the audit then
 * lists the key. Any other gets SHA-256(master secret || fingerprint), which is of no use
 * elsewhere.
 */
#ifndef IDEMIX_SECRET_H
#define IDEMIX_SECRET_H

#include "../card.h"
#include "parameters.h"

/* Attribute 0 has no value, so that place names s. No page stands for the master secret. */
#define SECRET_PLACE (CURRENT_DIRECTORY->attributes->value)
#define CURRENT_SECRET (SECRET_PLACE.page == NO_PAGE ? master_secret : pool_place(SECRET_PLACE))

/* The same as a call, which is smaller but slower. */
const BYTE *secret_of_current(void);

/* Gives the draft its secret, before its first commitment. Uses pub.as.element[1]. */
void secret_choose(void);

#endif
