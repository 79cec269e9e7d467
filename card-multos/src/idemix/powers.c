#include "powers.h"

#include "../card.h"
#include "masks.h"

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
void powers_of_secrets(WORD attributes) {
  powers_multiply_r(COMMITMENT, 0, master_secret, SCALAR_BYTES);
  element_copy(pub.as.element[2], COMMITMENT);
  for (; attributes != 0; attributes = MASK_REST(attributes)) {
    BYTE i = MASK_FIRST(attributes);
    BOOL zero = scalars_differ(credential_scalar(i), zeros) ^ 1; /* leaves m_i in pub.digest */
    BYTE width = CURRENT_IS_TEXT(i) ? SCALAR_BYTES : NUMBER_VALUE_BYTES;

    pub.digest[SCALAR_BYTES - 1] |= zero;
    powers_multiply_r(pub.as.element[2 * zero], i, pub.digest + SCALAR_BYTES - width, width);
  }
}

void powers_of_masks(WORD attributes, const Attribute *sources) {
  attributes |= 1;
  do {
    BYTE i = MASK_FIRST(attributes);
    const BYTE *mask = masks_derive_m(i == 0 ? PLACE_OF_S : &sources[i].scalar) + 1;

    powers_multiply_r(MASKED, i, mask, (WORD)(MASK_END - mask));
    attributes = MASK_REST(attributes);
  } while (attributes != 0);
}

void powers_of_s(BYTE *out, const BYTE *exponent, WORD length) {
  const BYTE *s = credential_key_element(ELEMENT_S);
  WORD low = N_BYTES - 1;

  power_secret(out, s, exponent + length - low, low, MODULUS, N_BYTES);
  powers_multiply(out, credential_key_element(ELEMENT_S_PRIME), exponent, length - low);
}

#endif
