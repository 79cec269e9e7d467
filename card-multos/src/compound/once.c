#include "once.h"

#if WITH_COMPOUND

void once_start_statements(void) {
  session.proof.marks = 0;
  block_clear(SCALAR_BYTES, IDEMIX.c);
}

void once_start_responses(void) {
  session.proof.marks = 0;
  block_clear(HASH_BYTES, DIGEST);
}

BOOL once_for(BYTE slot) {
  WORD before = session.proof.marks;

  session.proof.marks |= MASK_BIT(slot);
  return session.proof.marks != before;
}

BOOL once_for_attribute(BYTE attribute) {
  BYTE name = once_name(attribute);
  BYTE *marks = DIGEST + name / 8;
  BYTE before = *marks;

  *marks |= (BYTE)(1 << name % 8);
  return *marks != before;
}

BOOL once_for_condition(BYTE first, BYTE second) {
  BYTE *pair = IDEMIX.c;

  while (pair[0] != 0) {
    if (pair[0] == first && pair[1] == second) {
      return FALSE;
    }
    if ((pair += 2) == IDEMIX.c + SCALAR_BYTES) {
      return FALSE;
    }
  }
  pair[0] = first;
  pair[1] = second;
  return TRUE;
}

#endif
