#include "powers.h"

#include "masks.h"
#include "secret.h"

#if WITH_IDEMIX

void powers_times(BYTE *product, const BYTE *factor) {
  modular_multiply(product, factor, MODULUS, N_BYTES);
}

void powers_public(BYTE *out, const BYTE *base, const BYTE *exponent, WORD length) {
  if (bytes_equal(exponent, zeros, length)) {
    clear(out, N_BYTES);
    out[N_BYTES - 1] = 1;
  } else {
    power_public(out, base, exponent, length, MODULUS, N_BYTES);
  }
}

void powers_multiply(BYTE *product, const BYTE *base, const BYTE *exponent, WORD length) {
  const BYTE *n = MODULUS;

  power_secret(pub.as.element[3], base, exponent, length, n, N_BYTES);
  modular_multiply(product, pub.as.element[3], n, N_BYTES);
}

/*
 * The chip has no power with exponent 0, and whether a carried attribute is 0 is a secret. So that
 * exponent becomes 1, and its power is multiplied into a decoy.
 */
static void multiply_attribute(BYTE i) {
  BYTE width = CURRENT_IS_TEXT(i) ? SCALAR_BYTES : NUMBER_VALUE_BYTES;
  BOOL zero = scalars_differ(credential_scalar(i), zeros) ^ 1; /* leaves m_i in pub.digest */

  pub.digest[SCALAR_BYTES - 1] |= zero;
  powers_multiply_r(pub.as.element[2 * zero], i, pub.digest + SCALAR_BYTES - width, width);
}

void powers_of_secrets(WORD attributes) {
  BYTE i;

  powers_multiply_r(COMMITMENT, 0, secret_of_current(), SCALAR_BYTES);
  element_copy(pub.as.element[2], COMMITMENT);
  for (i = 1; (attributes >>= 1) != 0; i++) {
    if (attributes & 1) {
      multiply_attribute(i);
    }
  }
}

static void multiply_mask(BYTE i, const Place *secret) {
  powers_multiply_r(MASKED, i, masks_derive_m(secret) + 1, SIZES->m_reply - 1);
}

void powers_of_masks(WORD attributes, const Attribute *sources) {
  BYTE i;

  multiply_mask(0, PLACE_OF_S);
  for (i = 1; (attributes >>= 1) != 0; i++) {
    if (attributes & 1) {
      multiply_mask(i, &sources[i].scalar);
    }
  }
}

void powers_of_s(BYTE *out, const BYTE *exponent, WORD length) {
  const BYTE *s = credential_key_element(ELEMENT_S);
  WORD low = N_BYTES - 1;

  power_secret(out, s, exponent + length - low, low, MODULUS, N_BYTES);
  powers_multiply(out, credential_key_element(ELEMENT_S_PRIME), exponent, length - low);
}

#endif
