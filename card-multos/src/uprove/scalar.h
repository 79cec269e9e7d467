/* Numbers modulo the group's order q. These work in pub.as.scalars. */
#ifndef UPROVE_SCALAR_H
#define UPROVE_SCALAR_H

#include "group.h"

/* out = a b + c modulo a prime of 32 bytes. out may be any of the others. */
void field_multiply_add(BYTE *out, const BYTE *a, const BYTE *b, const BYTE *c, const BYTE *prime);

#define scalar_multiply_add(out, a, b, c) field_multiply_add(out, a, b, c, group_order())
#define scalar_add(out, a, b) scalar_multiply_add(out, a, scalar_one, b)

/* These two need an x that is not 0. out is not x. */
void scalar_negate(BYTE *out, const BYTE *x);
void scalar_invert(BYTE *out, const BYTE *x);

/* Draws 32 bytes from the chip until they lie in 1 ... q - 1. */
void scalar_draw(BYTE *out);

#endif
