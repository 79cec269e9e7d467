#include "group.h"

#if WITH_UPROVE

#define FACTOR pub.as.element[2]

Status group_check_command(void) {
  if (session.length != GROUP_BYTES) {
    return SW_WRONG_LENGTH;
  }
  return GROUP(contains(pub.as.data)) ? SW_OK : SW_BAD_VALUE;
}

void group_power(BYTE *out, const BYTE *base, const BYTE *scalar) {
  GROUP(power(out, base, scalar));
}

void group_multiply_power(BYTE *product, const BYTE *base, const BYTE *scalar) {
  group_power(FACTOR, base, scalar);
  GROUP(multiply(product, FACTOR));
}

BOOL group_multiply_chosen_power(BYTE *product, const BYTE *base, const BYTE *scalar) {
  if (bytes_equal(scalar, zeros, SCALAR_BYTES)) {
    return TRUE;
  }
  group_power(FACTOR, base, scalar);
  /* Points with one x are equal or opposite. */
  if (GROUP_IS_CURVE && bytes_equal(product, FACTOR, SCALAR_BYTES)) {
    return FALSE;
  }
  GROUP(multiply(product, FACTOR));
  return TRUE;
}

#endif
