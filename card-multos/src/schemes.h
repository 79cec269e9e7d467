/*
 * The schemes that the card knows, in the order of their numbers. A new scheme is a folder, as
 * scheme.h describes, and its entry here.
 */
#ifndef SCHEMES_H
#define SCHEMES_H

#include "idemix/idemix.h"
#include "uprove/uprove.h"

#define EACH_SCHEME(DO, with) DO(idemix, IDEMIX_SCHEME, with) DO(uprove, UPROVE_SCHEME, with)

#endif
