/* What U-Prove declares to the rest of the card. See scheme.h. */
#ifndef UPROVE_H
#define UPROVE_H

#include "../memory.h"

enum { UPROVE_P256 = 3, UPROVE_2048 };

extern const WORD uprove_widths[2];

#define UPROVE_SCHEME_FIRST UPROVE_P256
#define UPROVE_SCHEME_LAST UPROVE_2048
#define UPROVE_SCHEME_USES_TOKENS TRUE
#define UPROVE_SCHEME_SIZES uprove_widths, uprove_widths + 1

#if WITH_UPROVE
#define UPROVE_SCHEME_IF_BUILT(code) code
#else
#define UPROVE_SCHEME_IF_BUILT(code)
#endif

#endif
