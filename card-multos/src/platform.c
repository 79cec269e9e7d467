/* The primitives that not every chip has. Calling a missing one would leave the card mute. */
#include "platform.h"

#include "memory.h"

#if WITH_SUBGROUP

#define PRIMITIVE_SECURE_HASH_IV 0xE4

BOOL platform_has_partial_hash(void) {
  multosQueryPrimitive(0, PRIMITIVE_SECURE_HASH_IV, &pub.answer);
  return pub.answer != 0;
}

void platform_hash_part(BYTE *out, PartialHash *hash, const BYTE *part, WORD length) {
  WORD remainder_length = 0;
  WORD remainder_address = 0;

  multosSecureHashIV(length, HASH_BYTES, out, (BYTE *)part, hash->state, &hash->count,
                     &remainder_length, &remainder_address);
}

#endif

#if WITH_UPROVE_P256

#include <melasm.h>

#define PRIMITIVE_ECC_ADDITION 0xD0
#define PRIMITIVE_ECC_MULTIPLICATION 0xD4

BOOL platform_has_curves(void) {
  multosQueryPrimitive(0, PRIMITIVE_ECC_ADDITION, &pub.answer);
  if (!pub.answer) {
    return FALSE;
  }
  multosQueryPrimitive(0, PRIMITIVE_ECC_MULTIPLICATION, &pub.answer);
  return pub.answer != 0;
}

void platform_add_points(BYTE *out, const BYTE *domain, const BYTE *p, const BYTE *q) {
  __push(domain);
  __push(p);
  __push(q);
  __push(out);
  __code(PRIM, PRIMITIVE_ECC_ADDITION);
}

void platform_multiply_point(BYTE *out, const BYTE *domain, const BYTE *p, const BYTE *scalar) {
  __push(domain);
  __push(p);
  __push(scalar);
  __push(out);
  __code(PRIM, PRIMITIVE_ECC_MULTIPLICATION);
}

#endif
