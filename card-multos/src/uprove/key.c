/* U-Prove: sizes, the issuer's key, and how values become exponents. */
#include "../scheme.h"
#include "token.h"
#include "transcript.h"

#pragma melstatic

const WORD uprove_widths[2] = {64, 256};

#if WITH_UPROVE

#define MOST_TI_BYTES 48
#define MOST_PI_BYTES 32
#define TEXT_DEVICE 1 /* marks a type with a Device key, which this card lacks */

BYTE uprove_self_test(void) {
  BYTE schemes = 0;

#if WITH_UPROVE_P256
  if (p256_works() && scheme_powers_work(SCALAR_BYTES)) {
    schemes |= SCHEME_BIT(UPROVE_P256);
  }
#endif
#if WITH_UPROVE_2048
  if (subgroup_works()) {
    schemes |= SCHEME_BIT(UPROVE_2048);
  }
#endif
  return schemes;
}

BYTE uprove_key_elements(void) {
  return CURRENT_TYPE->count + 3;
}

BYTE uprove_key_pages(void) {
  return PAGES_FOR(uprove_key_elements() * GROUP_BYTES);
}

BYTE uprove_own_pages(void) {
  return PAGES_FOR(2 * GROUP_BYTES);
}

BYTE uprove_token_pages(void) {
  return PAGES_FOR(2 * GROUP_BYTES + sizeof(TokenTail));
}

BYTE *token_z(BYTE token) {
  return pool_at(token, GROUP_BYTES);
}

TokenTail *token_tail(BYTE token) {
  return (TokenTail *)pool_at(token, 2 * GROUP_BYTES);
}

Status uprove_check_type(void) {
  const BYTE *ti = DEFINITION_TI(CURRENT_TYPE);

  if (CURRENT_TYPE->text[1] & TEXT_DEVICE) {
    return SW_UNSUPPORTED;
  }
  return *ti <= MOST_TI_BYTES && *LV_NEXT(ti) <= MOST_PI_BYTES ? SW_OK : SW_BAD_VALUE;
}

Status uprove_take_key_element(BYTE index) {
  Status status;

  if (index == ELEMENT_P) {
    status = session.length == HASH_BYTES ? SW_OK : SW_WRONG_LENGTH;
  } else {
    status = group_check_command();
  }
  if (status == SW_OK) {
    store_draft(credential_key_element(index), pub.as.data, session.length);
  }
  return status;
}

/* x_i = H(A_i) mod q for text, but 0 for the null value; otherwise A_i as a number. */
BOOL uprove_encode_value(const BYTE *value, BYTE length, BOOL text) {
  BYTE *string = pub.as.element[1];

  block_clear(SCALAR_BYTES, pub.digest);
  if (length == 0) {
    return TRUE;
  }
  if (text) {
    /* The transcript would overwrite the values that follow. */
    clear(string, 3);
    string[3] = length;
    copy(string + 4, value, length);
    sha256(pub.digest, string, 4 + length);
    transcript_reduce();
  } else {
    copy(pub.digest + SCALAR_BYTES - length, value, length);
  }
  return text || value[0] != 0;
}

#endif
