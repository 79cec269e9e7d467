/* NIST P-256, on the chip's curve primitives. See group.h. */
#ifndef UPROVE_P256_H
#define UPROVE_P256_H

#include "../memory.h"

#define COORDINATE_BYTES 32
#define POINT_BYTES (2 * COORDINATE_BYTES)

/* The curve y^2 = x^3 + ax + b, as the primitives take it. */
typedef struct {
  BYTE format;
  BYTE length;
  BYTE p[COORDINATE_BYTES];
  BYTE a[COORDINATE_BYTES];
  BYTE b[COORDINATE_BYTES];
  BYTE g[POINT_BYTES];
  BYTE q[SCALAR_BYTES];
  BYTE cofactor;
} Domain;

extern const Domain p256;
#define p256_q (p256.q)
#define p256_g (p256.g)

BOOL p256_works(void);
BOOL p256_contains(const BYTE *element);
void p256_power(BYTE *out, const BYTE *base, const BYTE *scalar);
void p256_multiply(BYTE *product, const BYTE *factor);

#endif
