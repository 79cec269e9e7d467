#include "scalar.h"

#if WITH_UPROVE

#define WIDE_PRODUCT pub.as.scalars.product
#define WIDE_SUM pub.as.scalars.sum

/* a b + c is at most 2^512 - 2^256, so no carry is lost. */
void field_multiply_add(BYTE *out, const BYTE *a, const BYTE *b, const BYTE *c, const BYTE *prime) {
  block_multiply(SCALAR_BYTES, WIDE_PRODUCT, a, b);
  block_clear(SCALAR_BYTES, WIDE_SUM);
  copy(WIDE_SUM + SCALAR_BYTES, c, SCALAR_BYTES);
  block_add(2 * SCALAR_BYTES, WIDE_SUM, WIDE_SUM, WIDE_PRODUCT);
  modular_reduce(WIDE_SUM, 2 * SCALAR_BYTES, prime, SCALAR_BYTES);
  copy(out, WIDE_SUM + SCALAR_BYTES, SCALAR_BYTES);
}

void scalar_negate(BYTE *out, const BYTE *x) {
  const BYTE *q = group_order();

  block_subtract(SCALAR_BYTES, WIDE_SUM, q, x);
  copy(out, WIDE_SUM, SCALAR_BYTES);
}

/*
 * x^(q - 2), on the protected power, as x is a token's private key. The chip's own inverse is not
 * on every card, and nothing says that it hides its operand. Neither q ends in 00 or 01.
 */
void scalar_invert(BYTE *out, const BYTE *x) {
  const BYTE *q = group_order();

  copy(WIDE_SUM, q, SCALAR_BYTES);
  WIDE_SUM[SCALAR_BYTES - 1] -= 2;
  power_secret(out, x, WIDE_SUM, SCALAR_BYTES, q, SCALAR_BYTES);
}

void scalar_draw(BYTE *out) {
  do {
    bytes_random(out, SCALAR_BYTES);
  } while (!bytes_below(out, group_order(), SCALAR_BYTES) || bytes_equal(out, zeros, SCALAR_BYTES));
}

#endif
