/* What Idemix declares to the rest of the card. See scheme.h. */
#ifndef IDEMIX_H
#define IDEMIX_H

#include "parameters.h"

enum { IDEMIX_1024 = 1, IDEMIX_2048 };

#define IDEMIX_SCHEME_FIRST IDEMIX_1024
#define IDEMIX_SCHEME_LAST IDEMIX_2048
#define IDEMIX_SCHEME_USES_TOKENS FALSE
#define IDEMIX_SCHEME_SIZES &idemix_1024_sizes, &idemix_2048_sizes

#if WITH_IDEMIX
#define IDEMIX_SCHEME_IF_BUILT(code) code
#else
#define IDEMIX_SCHEME_IF_BUILT(code)
#endif

#endif
