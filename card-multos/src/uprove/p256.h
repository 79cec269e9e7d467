/* NIST P-256, on the chip's curve primitives. See group.h. */
#ifndef UPROVE_P256_H
#define UPROVE_P256_H

#include "../memory.h"

BOOL p256_works(void);
const BYTE *p256_order(void);
const BYTE *p256_generator(void);
BOOL p256_contains(const BYTE *element);
void p256_power(BYTE *out, const BYTE *base, const BYTE *scalar);
void p256_multiply(BYTE *product, const BYTE *factor);

#endif
