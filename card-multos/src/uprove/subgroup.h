/* U-Prove's recommended subgroup of 256-bit order modulo a 2048-bit prime. See group.h. */
#ifndef UPROVE_SUBGROUP_H
#define UPROVE_SUBGROUP_H

#include "../memory.h"

extern const BYTE subgroup_p[ELEMENT_BYTES];
extern const BYTE subgroup_q[SCALAR_BYTES];
extern const BYTE subgroup_g[ELEMENT_BYTES];

BOOL subgroup_works(void);
BOOL subgroup_contains(const BYTE *element);
void subgroup_power(BYTE *out, const BYTE *base, const BYTE *scalar);
void subgroup_multiply(BYTE *product, const BYTE *factor);

#endif
