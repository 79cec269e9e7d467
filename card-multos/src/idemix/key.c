/* Idemix: sizes, the issuer's key, and how values become exponents. */
#include "../number.h"
#include "../scheme.h"
#include "powers.h"

#pragma melstatic

const IdemixSizes idemix_1024_sizes = {128, 138, 180, 213, 255, 75, 58, 75};
const IdemixSizes idemix_2048_sizes = {256, 272, 320, 353, 401, 81, 64, 81};

#if WITH_IDEMIX

BYTE idemix_self_test(void) {
  return (BYTE)((scheme_powers_work(idemix_1024_sizes.n) ? SCHEME_BIT(IDEMIX_1024) : 0) |
                (scheme_powers_work(idemix_2048_sizes.n) ? SCHEME_BIT(IDEMIX_2048) : 0));
}

BYTE idemix_key_elements(void) {
  return ELEMENT_S_PRIME;
}

BYTE idemix_key_pages(void) {
  return PAGES_FOR((ELEMENT_S_PRIME + 1) * N_BYTES);
}

BYTE idemix_own_pages(void) {
  return 1 + PAGES_FOR(SIZES->v);
}

BYTE idemix_token_pages(void) {
  return 0;
}

/* Token and prover information are empty. */
Status idemix_check_type(void) {
  const BYTE *ti = DEFINITION_TI(CURRENT_TYPE);

  return (ti[0] | ti[1]) == 0 ? SW_OK : SW_BAD_VALUE;
}

static BOOL modulus_is_plausible(const BYTE *n) {
  return (n[0] & 0x80) && (n[N_BYTES - 1] & 1) && !number_divisible_by_3(n, N_BYTES);
}

/* S' = S^(256^(N_BYTES - 1)). An S' from the issuer could mark every proof. */
static void store_s_prime(const BYTE *s) {
  BYTE *exponent = pub.as.element[1];

  clear(exponent, N_BYTES);
  exponent[0] = 1;
  powers_public(pub.as.element[2], s, exponent, N_BYTES);
  element_store(credential_key_element(ELEMENT_S_PRIME), pub.as.element[2]);
}

Status idemix_take_key_element(BYTE index) {
  const BYTE *element = pub.as.data;

  if (session.length != N_BYTES) {
    return SW_WRONG_LENGTH;
  }
  if (index == ELEMENT_N ? !modulus_is_plausible(element)
                         : !bytes_nontrivial(element, MODULUS, N_BYTES)) {
    return SW_BAD_VALUE;
  }
  element_store(credential_key_element(index), element);
  if (index == ELEMENT_S) {
    store_s_prime(element);
  }
  return SW_OK;
}

BOOL idemix_encode_value(const BYTE *value, BYTE length, BOOL text) {
  (void)text;
  block_clear(SCALAR_BYTES, pub.digest);
  if (length == 0) {
    return TRUE;
  }
  if (length > SCALAR_BYTES) {
    sha256(pub.digest, value, length);
  } else {
    copy(pub.digest + SCALAR_BYTES - length, value, length);
  }
  return value[0] != 0;
}

#endif
